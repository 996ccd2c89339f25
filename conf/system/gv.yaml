_target_: wsdbench.systems.lesk.gloss_vectors.GlossVectors
about:
  class: knowledge-based
  paper: Patwardhan and Pedersen 2006
  needs: [english, definitions]
  uses:
    relations: true
    glosses: true
    sense counts: ${...frequency}
inventory: ${inventory}
language: ${language}
context: 0  # neighbouring sentences are added until there are so many content words
frequency: false  # let the prior count for half
