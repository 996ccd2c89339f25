_target_: wsdbench.systems.lesk.cla.CompositionalLesk
about:
  class: knowledge-based
  paper: Barros 2018
  needs: [english, definitions]
  uses:
    glosses: true
    vectors: true
    sense counts: ${...frequency}
inventory: ${inventory}
language: ${language}
vectors: ${vectors}
window: 0  # sentences on each side
alpha: 8  # added to each sense's count
frequency: true  # weigh distances by the prior
extended: true  # add the glosses of hypernyms and hyponyms
examples: concat  # none, replace or concat
