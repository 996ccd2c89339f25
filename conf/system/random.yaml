_target_: wsdbench.systems.baselines.RandomSense
about:
  class: baseline
seed: 0
