defaults:
  - fusion
  - _self_
about:
  class: knowledge-based
  paper: ours
  non_commercial: false
syntagnet: false
weights:  # from `wsdbench fit system=fusion_open`
  count: 0.34
  order: 0.28
  cosine: 24.3
  learned: 8.85
  graph: 0.18
  collocates: 0
