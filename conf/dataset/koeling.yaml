# 41 nouns in BNC, Sports and Finance sentences; its `test` part leaves out the ten development nouns
_target_: wsdbench.datasets.koeling.read
about:
  language: en
  inventory: wordnet
agreement: majority  # or plurality
nouns: null
inventory: ${inventory}
language: ${language}
