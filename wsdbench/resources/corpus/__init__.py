"""Unlabelled text, streamed once into an index of sentences by lemma."""

from wsdbench.resources.corpus.index import Corpus
from wsdbench.resources.corpus.sources import nltk_corpus, text_corpus, vertical_corpus

__all__ = ["Corpus", "nltk_corpus", "text_corpus", "vertical_corpus"]
