defaults:
  - _self_
  - system: cla
  - dataset: se2
  - inventory: wordnet
  - language: en
  - vectors: spacy
  - corpus: nltk
  - encoder: mpnet

glossary: null  # a file of your own terms, whose senses are added to the inventory's
data: null  # your own file, in place of a dataset
gold: null  # its key file
format: null  # such as text, table or xml, where the file's name does not tell
numbering: null  # of a table's satellite adjectives: nltk3.10, or nltk3.9 for any earlier NLTK
backoff: true  # answer the first sense where the system has no opinion
coarse: false  # also score over CSI's classes, which are non-commercial
whole: false  # a sweep's table shows whole datasets, and not their test parts
results_dir: results

user_file:
  _target_: wsdbench.datasets.user_file.read
  path: ${data}
  gold: ${gold}
  format: ${format}
  numbering: ${numbering}
  train: ${oc.select:system.train,null}
  inventory: ${inventory}
  language: ${language}

development:  # the data that `fit` and the ablations use, and each set's share of the say
  se7: 0.75
  koeling_dev: 0.25
