# Your own text, plain or compressed, in a file or a folder: corpus=PATH
_target_: wsdbench.resources.corpus.text_corpus
path: ???
