_target_: wsdbench.systems.baselines.MostFrequentSense
about:
  class: baseline
  uses: [SemCor's counts]
semcor:
  _target_: wsdbench.resources.semcor.Semcor
