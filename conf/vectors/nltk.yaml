# NLTK's sample of 43,981 skip-gram vectors
_target_: wsdbench.resources.vectors.nltk_vectors
about:
  terms: [word2vec_sample]
