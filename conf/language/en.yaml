# English, read with spaCy's en_core_web_lg
_target_: wsdbench.language.english.English
about:
  terms: ["${...pipeline.package}"]
code: en
name: English
pipeline:
  _target_: wsdbench.resources.spacy_model.SpacyModel
  package: en_core_web_lg
  release: 3.8.0
