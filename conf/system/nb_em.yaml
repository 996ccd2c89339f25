_target_: wsdbench.systems.bayes.naive_bayes.NaiveBayes
about:
  class: semi-supervised
  paper: Bauer 2016
  uses: [relations, glosses, sense order, unlabelled text]
  non_commercial: true  # the default corpus has Reuters, which is for research
  transductive: ${..rounds}
corpus: ${corpus}
uniform_prior: false
rounds: 3  # of EM
