# The acronyms of SciAD, and their expansions
_target_: wsdbench.resources.glossary.building.published_glossary
about:
  terms: [sciad]
file: sciad/diction.json
id: sciad
