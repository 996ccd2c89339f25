_target_: wsdbench.systems.bayes.naive_bayes.NaiveBayes
about:
  class: semi-supervised
  paper: Bauer 2016
  needs: [english, definitions]
  uses: [relations, glosses, sense order, unlabelled text]
  transductive: ${..rounds}
inventory: ${inventory}
language: ${language}
corpus: ${corpus}
uniform_prior: false
rounds: 0  # of EM
