# Your own text, plain or compressed, in a file or a folder: corpus=PATH
_target_: wsdbench.resources.corpus.text_corpus
about:
  terms: [your own]
path: ???
inventory: ${inventory}
language: ${language}
