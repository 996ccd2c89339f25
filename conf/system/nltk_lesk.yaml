_target_: wsdbench.systems.lesk.nltk_lesk.NltkLesk
about:
  class: baseline
  paper: Lesk 1986, as NLTK has it
  needs: [english, wordnet]
  uses: [glosses]
inventory: ${inventory}
