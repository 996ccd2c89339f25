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
encoder: sentence-transformers/all-mpnet-base-v2 (Apache 2.0)
space: f4e1076a90aec02fa694bc6aa1fe24a066f14136e1f01fc5b7a1f36a1ca25067
terms: Princeton's WordNet licence; WordNet and SemCor are © Princeton University
sha256: 58d2eb9dd2c942f678913b20e109818d91f11db2477dcc6b1d40e0ec6be03df6
