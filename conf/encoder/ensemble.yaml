# all-mpnet-base-v2 with the lower half of e5-large-v2: the most accurate, and three times as slow
defaults:
  - mpnet@mpnet
  - _self_
_target_: wsdbench.encoders.Ensemble
about:
  terms: []  # those of its members
e5:
  _target_: wsdbench.encoders.loading.load_encoder
  about:
    terms: ["${...model}"]
  model: intfloat/e5-large-v2
  revision: f169b11e22de13617baa190a028a32f3493550b6
  layers: [9, 12]
  quantize: true
  backend: auto
