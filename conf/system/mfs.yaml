_target_: wsdbench.systems.baselines.MostFrequentSense
about:
  class: baseline
  needs: [wordnet]
  uses: [SemCor's counts]
semcor:
  _target_: wsdbench.resources.semcor.Semcor
  about:
    terms: [semcor]
  inventory: ${inventory}
  language: ${language}
