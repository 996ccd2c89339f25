_target_: wsdbench.systems.lesk.enhanced.EnhancedLesk
about:
  class: knowledge-based
  paper: Basile, Caputo and Semeraro 2014
  needs: [english, definitions]
  uses:
    relations: true
    glosses: true
    vectors: true
    sense counts: ${...frequency}
inventory: ${inventory}
language: ${language}
vectors: ${vectors}
context: 20  # neighbouring sentences are added until there are so many content words
frequency: true  # the prior counts for half
