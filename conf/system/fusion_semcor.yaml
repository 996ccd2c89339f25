defaults:
  - fusion
  - _self_
_target_: wsdbench.systems.fusion.tuning.system.FusionSemcor
about:
  class: supervised
  paper: ours
  needs: [english, wordnet]
  terms: [semcor]
  uses:
    labelled text: true
syntagnet: true  # false leaves out the graph and the collocates
weights:  # from `wsdbench study tuning`, with SyntagNet and without
  count: 0.25
  order: 0.28
  cosine: 24.8
  learned: 6.35
  graph: 0.22
  collocates: 1.57
  examples: 0.76
