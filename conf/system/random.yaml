_target_: wsdbench.systems.baselines.RandomSense
about:
  class: baseline
  needs: []
seed: 0
