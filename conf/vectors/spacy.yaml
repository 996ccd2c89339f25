# spaCy's en_core_web_lg 3.8.0
_target_: wsdbench.resources.vectors.spacy_vectors
about:
  terms: [en_core_web_lg]
