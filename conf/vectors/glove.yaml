# GloVe through gensim's downloader; vectors.name picks any other of its sets
_target_: wsdbench.resources.vectors.gensim_vectors
about:
  terms: ["${...name}"]
name: glove-wiki-gigaword-300
