defaults:
  - ppr@ppr
  - _self_
_target_: wsdbench.systems.fusion.fusion.Fusion
about:
  class: knowledge-based
  paper: ours
  uses:
    relations: true
    glosses: true
    sense counts: true
    encoder: true
    vectors: ${...syntagnet}
    SyntagNet: ${...syntagnet}
  non_commercial: true
encoder: ${encoder}
vectors: ${vectors}
syntagnet: true  # fusion_open has the weights for false
ppr:
  graph:
    syntagnet: ${...syntagnet}
  tolerance: 0.1
window: 3  # tokens on each side, for the graph and the collocates
weights:  # from `wsdbench fit system=fusion`
  count: 0.208
  order: 0.32
  cosine: 23.3
  learned: 8.54
  graph: 0.336
  collocates: 1.86
