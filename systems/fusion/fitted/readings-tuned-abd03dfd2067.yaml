made by: make weighing
fitted on:
  SemCor 3.0: d2f929f14bbf
  WordNet 3.0: ef0f925535a8
not fitted on: br-a14 br-c04 br-e02 br-e25 br-e31 br-f15 br-f21 br-f43 br-g15 br-g21 br-g43 br-h13 br-h21
  br-j05 br-j11 br-j17 br-j29 br-j35 br-j53 br-j59 br-k04 br-k10 br-k16 br-k22 br-k28 br-l12 br-l18 br-n11
  br-n20 br-p24 br-r09
pipeline: en_core_web_lg-3.8.0
corrects: b7baaa93f7a528349b7f7a7229c4986154d433c5a95064a3b4b3f8f19dd8d41d
table: 6926556583c2ace4ae16a198dc1df95c2592fcff2127a133a30cf9d0a4571ffd
tuning: 58d2eb9dd2c942f678913b20e109818d91f11db2477dcc6b1d40e0ec6be03df6
encoder: sentence-transformers/all-mpnet-base-v2 (Apache 2.0)
space: f4e1076a90aec02fa694bc6aa1fe24a066f14136e1f01fc5b7a1f36a1ca25067
terms: Princeton's WordNet licence; WordNet and SemCor are © Princeton University
sha256: 20d5e42e0c91d86485bb50f8aaad4bcf905409c2432ba4b24459c6c5afea1e4a
