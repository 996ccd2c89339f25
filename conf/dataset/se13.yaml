# SemEval-2013 all-words
_target_: wsdbench.datasets.raganato.benchmark
stem: raganato/semeval2013
