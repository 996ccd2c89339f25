# Acronyms in scientific sentences; its `test` part leaves out the first 1,000
_target_: wsdbench.datasets.sciad.read
about:
  language: en
  inventory: sciad
  terms: [sciad]
development_only: false
inventory: ${inventory}
language: ${language}
