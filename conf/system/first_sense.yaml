_target_: wsdbench.systems.baselines.FirstSense
about:
  class: baseline
  uses: [sense order]
