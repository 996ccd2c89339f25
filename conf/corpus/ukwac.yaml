# Files in ukWaC's vertical format: corpus=ukwac corpus.path=PATH
_target_: wsdbench.resources.corpus.vertical_corpus
path: ???
encoding: latin-1
