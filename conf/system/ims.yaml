_target_: wsdbench.systems.supervised.ims.ItMakesSense
about:
  class: supervised
  paper: Zhong and Ng 2010; Iacobacci et al. 2016
  needs: [english, wordnet]
  uses: [labelled text, vectors]
inventory: ${inventory}
language: ${language}
semcor:
  _target_: wsdbench.resources.semcor.Semcor
  about:
    terms: [semcor]
  inventory: ${inventory}
  language: ${language}
vectors: ${vectors}
cost: 0.1  # the SVM's C
vector_weight: 2  # of the summed vectors against the other features
