defaults:
  - fusion
  - _self_
_target_: wsdbench.systems.fusion.tuning.system.FusionSemcor
about:
  class: supervised
  paper: ours
  needs: [english, wordnet links]
  terms: [semcor]
  uses:
    labelled text: true
syntagnet: true  # false leaves out the graph and the collocates
ppr:
  steps: 2  # as good on the development data as three, and pays for the time that the tuning takes
weights:  # from `wsdbench study tuning`, with SyntagNet and without
  count: 0.278
  order: 0.231
  cosine: 24.3
  learned: 5.69
  graph: 0.186
  collocates: 1.66
  examples: 0.593
