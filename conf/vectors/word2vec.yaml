# Google News skip-gram vectors through gensim's downloader
_target_: wsdbench.resources.vectors.gensim_vectors
about:
  terms: ["${...name}"]
name: word2vec-google-news-300
