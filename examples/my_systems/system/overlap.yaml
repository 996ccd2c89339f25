_target_: overlap.Overlap
about:
  class: knowledge-based
  uses: [glosses]
  needs: [definitions]
  terms: []  # nothing but the inventory and the language
inventory: ${inventory}
shortest: 4  # letters in a word that counts
