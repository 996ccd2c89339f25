made by: wsdbench fit, in version 0.1.0. `make spaces` makes it again, with a map that correlates at 0.99
fitted on:
  WordNet 3.0: ef0f925535a8
encoder: intfloat/e5-large-v2 (MIT)
terms: Princeton's WordNet licence; WordNet and SemCor are © Princeton University
sha256: be42acb13a32acdc857aa0c7725481e367fcf934f3bd0b958bdbd71b2f1690c5
