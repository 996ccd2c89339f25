# SemEval-2015 all-words
_target_: wsdbench.datasets.raganato.benchmark
stem: raganato/semeval2015
