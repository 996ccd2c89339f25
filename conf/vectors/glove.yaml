# GloVe through gensim's downloader; vectors.name picks any other of its sets
_target_: wsdbench.resources.vectors.gensim_vectors
name: glove-wiki-gigaword-300
