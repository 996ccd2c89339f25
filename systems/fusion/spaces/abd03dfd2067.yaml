made by: wsdbench fit, in version 0.1.0. `make spaces` makes it again, with a map that correlates at 0.99
fitted on:
  WordNet 3.0: ef0f925535a8
encoder: sentence-transformers/all-mpnet-base-v2 (Apache 2.0)
terms: Princeton's WordNet licence; WordNet and SemCor are © Princeton University
sha256: f4e1076a90aec02fa694bc6aa1fe24a066f14136e1f01fc5b7a1f36a1ca25067
