_target_: wsdbench.systems.graph.ppr.PersonalizedPageRank
about:
  class: knowledge-based
  paper: Agirre and Soroa 2009
  needs:
    relations: true
    definitions: true
    wordnet: ${...graph.syntagnet}
  uses:
    relations: true
    glosses: true
    sense counts: ${...frequency}
    SyntagNet: ${...graph.syntagnet}
inventory: ${inventory}
graph:
  _target_: wsdbench.systems.graph.sense_graph.SenseGraph
  inventory: ${inventory}
  language: ${language}
  relations: null  # all, or a list such as [hypernym, meronym]
  glosses: disambiguated  # none, monosemous or disambiguated
  syntagnet: false
mode: w2w  # or sentence
frequency: true  # weigh the senses by their counts
damping: 0.85
context: 20  # neighbouring sentences are added until there are so many content words
tolerance: 0.01  # about the relative error of the ranks
