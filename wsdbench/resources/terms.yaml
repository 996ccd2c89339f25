# The terms of each resource, by the name that a config's `about.terms` gives it. A resource that is
# not here has unknown terms. `commercial` says whether they allow commercial use.

wordnet: {title: WordNet 3.0, licence: Princeton's WordNet licence, commercial: true}
semcor: {title: SemCor 3.0, licence: Princeton's WordNet licence, commercial: true}
syntagnet: {title: SyntagNet 1.0, licence: CC BY-NC-SA 4.0, commercial: false}
"oewn:2025": {title: Open English WordNet 2025, licence: CC BY 4.0, commercial: true}
"oewn:2025+": {title: Open English WordNet 2025+, licence: CC BY 4.0, commercial: true}
"oewn:2024": {title: Open English WordNet 2024, licence: CC BY 4.0, commercial: true}
sciad: {title: SciAD, licence: CC BY-NC-SA 4.0, commercial: false}
en_core_web_lg: {title: en_core_web_lg, licence: MIT, commercial: true}

sentence-transformers/all-mpnet-base-v2: {title: all-mpnet-base-v2, licence: Apache 2.0, commercial: true}
intfloat/e5-large-v2: {title: e5-large-v2, licence: MIT, commercial: true}

# Datasets, which bear on a system's terms when it is trained on them.
all-words sets: {title: Senseval and SemEval all-words sets, licence: for research, commercial: false}
hard sets: {title: Amended and hard sets, licence: CC BY-NC 4.0, commercial: false}

# NLTK's corpora, as NLTK's index and their own READMEs give them.
brown: {title: Brown Corpus, licence: for non-commercial purposes, commercial: false}
reuters: {title: Reuters-21578, licence: for research only, commercial: false}
gutenberg: {title: Project Gutenberg selections, licence: public domain, commercial: true}

# Published systems, by their repositories' licences.
esc: {title: ESC, licence: CC BY-NC 4.0, commercial: false}
bem: {title: BEM, licence: CC BY-NC 4.0, commercial: false}
ewiser: {title: EWISER, licence: CC BY-NC 4.0, commercial: false}
