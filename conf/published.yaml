# What `wsdbench published` adds to the board.

# Answers that the authors, or Maru et al. (2022), released. `files` gives, for each dataset, the
# manifest's key files and what to put before their ids.
rescored:
  esc:
    about:
      class: supervised
      paper: Barba, Pasini and Navigli 2021
      uses: [labelled text, glosses, encoder]
      terms: [esc]
    files:
      all: {esc.ALL.key.txt: ""}
      all_amended: {esc.ALLamended.key.txt: ""}
      42d: {esc.42D.key.txt: ""}
  bem:
    about:
      class: supervised
      paper: Blevins and Zettlemoyer 2020
      uses: [labelled text, glosses, encoder]
      terms: [bem]
    files:
      all: {bem.ALL.key.txt: ""}
      all_amended: {bem.ALLamended.key.txt: ""}
      42d: {bem.42D.key.txt: ""}
  ewiser:
    about:
      class: supervised
      paper: Bevilacqua and Navigli 2020
      uses: [labelled text, relations, encoder]
      terms: [ewiser]
    files:
      all: {ewiser.ALL.key.txt: ""}
      all_amended: {ewiser.ALLamended.key.txt: ""}
      42d: {ewiser.42D.key.txt: ""}
  ares:
    about:
      class: supervised
      paper: Scarlini, Pasini and Navigli 2020
      uses: [labelled text, glosses, encoder]
    files:
      all: {ares.ALL.key.txt: ""}
      all_amended: {ares.ALLamended.key.txt: ""}
      42d: {ares.42D.key.txt: ""}
  glossbert:
    about:
      class: supervised
      paper: Huang et al. 2019
      uses: [labelled text, glosses, encoder]
    files:
      all: {glossbert.ALL.key.txt: ""}
      all_amended: {glossbert.ALLamended.key.txt: ""}
      42d: {glossbert.42D.key.txt: ""}
  generationary:
    about:
      class: supervised
      paper: Bevilacqua, Maru and Navigli 2020
      uses: [labelled text, glosses, encoder]
    files:
      all: {generationary.ALL.key.txt: ""}
      all_amended: {generationary.ALLamended.key.txt: ""}
      42d: {generationary.42D.key.txt: ""}
  lmms:
    about:
      class: supervised
      paper: Loureiro and Jorge 2019
      uses: [labelled text, glosses, encoder]
    files:
      all: {lmms.ALL.key.txt: ""}
  syntagrank:
    about:
      class: knowledge-based
      paper: Scozzafava et al. 2020
      uses: [relations, sense counts, SyntagNet]
    files:
      all: {syntagrank.ALL.key.txt: ""}
      all_amended: {syntagrank.ALLamended.key.txt: ""}
      42d: {syntagrank.42D.key.txt: ""}
  sref-kb:
    about:
      class: knowledge-based
      paper: Wang and Wang 2020
      uses: [relations, glosses, encoder]
    files:
      all:
        sref-kb.senseval2.key.txt: senseval2.
        sref-kb.senseval3.key.txt: senseval3.
        sref-kb.semeval2007.key.txt: semeval2007.
        sref-kb.semeval2013.key.txt: semeval2013.
        sref-kb.semeval2015.key.txt: semeval2015.

# Tables from papers. A row is a system's class, then its figure in each column.
quoted:
  - source: Barros 2018, table 4.4
    dataset: all
    metric: f1
    breakdown: by_part
    columns: [se2, se3, se13, se15, test]
    rows:
      IMS + embeddings: [supervised, 72.2, 70.4, 65.9, 71.5, 70.1]
      BiLSTM: [supervised, 72.0, 69.1, 66.9, 71.5, 69.9]
      Context2Vec: [supervised, 71.8, 69.1, 65.6, 71.9, 69.6]
      CLA: [knowledge-based, 68.0, 67.2, 66.7, 69.2, 67.5]
      Babelfy: [knowledge-based, 67.0, 63.5, 66.4, 70.3, 66.4]
      MFS: [baseline, 65.6, 66.0, 63.8, 67.1, 65.5]
      Enhanced Lesk: [knowledge-based, 63.0, 63.7, 66.2, 64.6, 64.2]
  - source: Bauer 2016, tables 1 and 2
    dataset: koeling12
    metric: lemma_accuracy
    breakdown: by_lemma
    columns: [fan, goal, chip, competition, conversion, division, fishing, level, manager, tie, top, transfer, whole]
    rows:
      GV: [knowledge-based, 40.8, 53.7, 63.8, 43.2, 33.7, 34.9, 46.6, 45.5, 72.4, 23.5, 33.0, 31.4, 43.5]
      PPR: [knowledge-based, 34.1, 54.6, 54.9, 47.1, 51.7, 37.7, 72.3, 50.5, 72.4, 66.1, 48.0, 47.9, 53.1]
      GV-LCS: [supervised, 39.4, 54.7, 62.1, 40.6, 39.8, 25.9, 47.8, 42.6, 70.3, 27.0, 32.4, 36.0, 43.2]
      PPR-LCS: [supervised, 40.1, 55.9, 57.6, 51.1, 51.0, 34.2, 73.8, 54.0, 75.2, 73.0, 45.8, 57.2, 55.7]
      NB: [semi-supervised, 39.2, 56.4, 52.7, 57.0, 42.5, 33.9, 46.1, 10.4, 78.0, 55.7, 38.5, 26.7, 44.8]
      NB-UNIF: [semi-supervised, 20.5, 66.0, 17.0, 37.0, 26.1, 20.8, 48.0, 27.7, 61.2, 15.7, 5.0, 57.0, 33.5]
      NB-EM: [semi-supervised, 35.4, 60.1, 50.9, 34.8, 17.4, 22.9, 47.1, 41.0, 65.4, 17.4, 9.5, 64.7, 38.9]
      GLOFIN: [semi-supervised, 53.0, 66.6, 59.4, 27.1, 26.8, 8.2, 61.2, 48.5, 61.9, 31.7, 7.8, 13.1, 38.8]
