defaults:
  - ppr
  - _self_
about:
  class: knowledge-based
  paper: Scozzafava et al. 2020
graph:
  syntagnet: true
context: 0
