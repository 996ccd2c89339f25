defaults:
  - fusion_semcor
  - _self_
about:
  class: supervised
  paper: ours
syntagnet: false
vectors: null  # only SyntagNet's collocates need them
