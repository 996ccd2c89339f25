defaults:
  - ppr
  - _self_
about:
  class: knowledge-based
  paper: Scozzafava et al. 2020
  non_commercial: true
graph:
  syntagnet: true
context: 0
