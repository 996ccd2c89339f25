defaults:
  - gv@base
  - _self_
_target_: wsdbench.systems.selection.lcs.ContextSelection
about:
  class: supervised
  paper: Pritsker, Cohen and Minkov 2015
  uses:
    relations: true
    glosses: true
    parser: true
    sense counts: ${...base.frequency}
    labelled text: true
base:
  context: 20
semcor:
  _target_: wsdbench.resources.semcor.Semcor
top: 8  # context words to keep
