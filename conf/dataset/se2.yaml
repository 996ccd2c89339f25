# Senseval-2 all-words
_target_: wsdbench.datasets.raganato.benchmark
stem: raganato/senseval2
