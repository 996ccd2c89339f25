_target_: overlap.Overlap
about:
  class: knowledge-based
  uses: [glosses]
shortest: 4  # letters in a word that counts
