_target_: wsdbench.systems.bayes.glofin.Glofin
about:
  class: semi-supervised
  paper: Bauer 2016
  needs: [english, definitions, hierarchy]
  uses: [relations, glosses, sense order, unlabelled text]
  transductive: true
inventory: ${inventory}
language: ${language}
corpus: ${corpus}
rounds: 3  # of EM
weights:  # of each kind of sentence; the paper also tries 10, 3 and 1
  _target_: wsdbench.systems.bayes.em.Weights
  gloss: 1
  acquired: 1
  unlabelled: 1
