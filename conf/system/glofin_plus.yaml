defaults:
  - enhanced_lesk@guide
  - _self_
_target_: wsdbench.systems.bayes.glofin_plus.GlofinPlus
about:
  class: semi-supervised
  paper: ours, after Bauer 2016
  needs: [english, definitions, hierarchy]
  uses:
    relations: true
    glosses: true
    sense order: true
    sense counts: ${...guide.frequency}
    vectors: ${...prior}
    unlabelled text: true
  transductive: true
  reads_domain: ${..prior}
inventory: ${inventory}
language: ${language}
corpus: ${corpus}
guide:
  frequency: false
rounds: 3  # of EM
weights:
  _target_: wsdbench.systems.bayes.em.Weights
  gloss: 10
  acquired: 1
  unlabelled: 1
prune: true  # drop crowded sets of siblings
prior: true  # take the sense prior from the guide's votes in each domain
confident: true  # only sure sentences enter the M-step
calibrate: true  # smooth towards the background, and temper the likelihood
