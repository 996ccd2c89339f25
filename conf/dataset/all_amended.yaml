# The test sets of all, with their labels corrected (non-commercial)
_target_: wsdbench.datasets.raganato.benchmark
stem: hard/ALLamended
