# Instances that seven strong systems all got wrong (non-commercial)
_target_: wsdbench.datasets.raganato.benchmark
stem: hard/hardEN
