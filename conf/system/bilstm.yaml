_target_: wsdbench.systems.supervised.bilstm.BiLstm
about:
  class: supervised
  paper: Raganato, Delli Bovi and Navigli 2017
  needs:
    english: true
    checkpoint: true
    torch: true
    wordnet: ${...stop_on}
  learns: true
  uses: [labelled text, vectors]
inventory: ${inventory}
language: ${language}
train: semcor  # what train= sets, for `wsdbench fit`
checkpoint: null  # the folder that it wrote
vectors: ${vectors}
units: 256  # in each direction. The paper has 1,024
epochs: 12
stop_on: se7  # the dataset that chooses among the epochs; null takes the last
