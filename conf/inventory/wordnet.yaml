# Princeton's WordNet 3.0
_target_: wsdbench.resources.wordnet.load_wordnet
about:
  terms: [wordnet]
