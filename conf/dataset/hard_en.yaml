# Instances that seven strong systems all got wrong (non-commercial)
_target_: wsdbench.datasets.raganato.benchmark
about:
  language: en
  inventory: wordnet
stem: hard/hardEN
inventory: ${inventory}
language: ${language}
