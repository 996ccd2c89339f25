# The twelve of Koeling's nouns that Bauer (2016) used
_target_: wsdbench.datasets.koeling.read
about:
  language: en
  inventory: wordnet
agreement: majority  # or plurality
nouns: [fan, goal, chip, competition, conversion, division, fishing, level, manager, tie, top, transfer]
inventory: ${inventory}
language: ${language}
