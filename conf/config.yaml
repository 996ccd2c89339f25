defaults:
  - _self_
  - system: cla
  - dataset: se2
  - vectors: spacy
  - corpus: nltk
  - encoder: mpnet
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

data: null  # your own file, in place of a dataset
gold: null  # its key file
backoff: true  # answer the first sense where the system has no opinion
coarse: false  # also score over CSI's classes, which are non-commercial
results_dir: results

own_data:
  _target_: wsdbench.datasets.own.read
  path: ${data}
  gold: ${gold}

hydra:
  output_subdir: null
  job:
    chdir: false
  sweep:
    subdir: ""

development:  # the data that `fit` and the ablations use, and each set's share of the say
  se7: 0.75
  koeling_dev: 0.25
