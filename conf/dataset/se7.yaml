# SemEval-2007 all-words, the development set
_target_: wsdbench.datasets.raganato.benchmark
stem: raganato/semeval2007
role: development
