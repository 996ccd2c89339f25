made by: make tuning
fitted on:
  SemCor 3.0: d2f929f14bbf
design:
  layers:
  - 6
  - 8
  - 10
  change: true
  examples: true
  tie: 0.3
  epochs: 2
encoder: intfloat/e5-large-v2 (MIT)
space: be42acb13a32acdc857aa0c7725481e367fcf934f3bd0b958bdbd71b2f1690c5
terms: Princeton's WordNet licence; WordNet and SemCor are © Princeton University
sha256: a2fa5daad4349d29fb9bf610963ce9d9d422b2ef2740c0be8f40db453c972153
