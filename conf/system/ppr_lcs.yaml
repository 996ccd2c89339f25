defaults:
  - ppr@base
  - _self_
_target_: wsdbench.systems.selection.lcs.ContextSelection
about:
  class: supervised
  paper: Pritsker, Cohen and Minkov 2015
  needs: [english, wordnet]
  uses:
    relations: true
    glosses: true
    parser: true
    sense counts: ${...base.frequency}
    labelled text: true
    SyntagNet: ${...base.graph.syntagnet}
inventory: ${inventory}
language: ${language}
base:
  context: 20
semcor:
  _target_: wsdbench.resources.semcor.Semcor
  about:
    terms: [semcor]
  inventory: ${inventory}
  language: ${language}
top: 8  # context words to keep
