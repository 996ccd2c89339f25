# The first 1,000 sentences of SciAD, for development
_target_: wsdbench.datasets.sciad.read
about:
  language: en
  inventory: sciad
  terms: [sciad]
development_only: true
inventory: ${inventory}
language: ${language}
