# Your own file in word2vec or GloVe format: vectors=PATH
_target_: wsdbench.resources.vectors.file_vectors
about:
  terms: [your own]
path: ???
