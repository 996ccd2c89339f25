# What Hydra's launchers see of a sweep: only each job's number, since they write it to disk.
defaults:
  - _self_
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

job: 0

hydra:
  output_subdir: null
  job:
    chdir: false
  sweep:
    subdir: ""
