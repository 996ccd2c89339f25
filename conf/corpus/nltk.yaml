# NLTK's Brown, Reuters, ABC, Gutenberg, web text and movie reviews
_target_: wsdbench.resources.corpus.nltk_corpus
about:
  terms: ${..names}
names: [brown, reuters, abc, gutenberg, webtext, movie_reviews]
inventory: ${inventory}
language: ${language}
