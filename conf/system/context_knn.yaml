_target_: wsdbench.systems.supervised.context_knn.ContextKnn
about:
  class: supervised
  paper: Melamud et al. 2016
  needs: [english, wordnet]
  uses: [labelled text, encoder]
semcor:
  _target_: wsdbench.resources.semcor.Semcor
  about:
    terms: [semcor]
  inventory: ${inventory}
  language: ${language}
encoder: ${encoder}
examples: 16  # of each sense, at most
