_target_: wsdbench.systems.baselines.FirstSense
about:
  class: baseline
  needs: []
  uses: [sense order]
