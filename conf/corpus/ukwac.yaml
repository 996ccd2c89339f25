# Files in ukWaC's vertical format: corpus=ukwac corpus.path=PATH
_target_: wsdbench.resources.corpus.vertical_corpus
about:
  terms: [your own]
path: ???
encoding: latin-1
inventory: ${inventory}
language: ${language}
