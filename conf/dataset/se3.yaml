# Senseval-3 all-words
_target_: wsdbench.datasets.raganato.benchmark
stem: raganato/senseval3
