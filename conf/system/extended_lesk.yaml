_target_: wsdbench.systems.lesk.extended.ExtendedLesk
about:
  class: knowledge-based
  paper: Banerjee and Pedersen 2003
  needs: [english, definitions]
  uses: [relations, glosses]
inventory: ${inventory}
language: ${language}
context: 0  # neighbouring sentences are added until there are so many content words
