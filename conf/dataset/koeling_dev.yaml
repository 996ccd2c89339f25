# The ten development nouns of Koeling's sample
_target_: wsdbench.datasets.koeling.read
about:
  language: en
  inventory: wordnet
agreement: majority  # or plurality
nouns: [fan, goal, bond, club, coach, delivery, record, return, score, star]
inventory: ${inventory}
language: ${language}
