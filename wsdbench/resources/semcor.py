"""SemCor, from NLTK's data: the sense-tagged text of `semcor_sample` and the supervised systems."""

import logging
from collections.abc import Collection, Iterator
from functools import cache
from xml.etree import ElementTree

from wsdbench.errors import unknown
from wsdbench.progress import progress
from wsdbench.resources.downloads import nltk_package, opened
from wsdbench.resources.versions import package_version
from wsdbench.resources.wordnet import WordNet, load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import CONTENT_POS, Dataset, Document, Instance, Token, pos_of, universal_pos

_FUNCTION_POS = {"CC": "CONJ", "CD": "NUM", "DT": "DET", "EX": "DET", "IN": "ADP", "MD": "VERB"}
_FUNCTION_POS |= {"PDT": "DET", "POS": "PRT", "PRP": "PRON", "PRP$": "PRON", "RP": "PRT"}
_FUNCTION_POS |= {"TO": "PRT", "WDT": "DET", "WP": "PRON", "WP$": "PRON", "WRB": "ADV"}

log = logging.getLogger(__name__)


class Semcor:
    def __init__(self) -> None:
        self._package = nltk_package("corpora/semcor")
        self.version = package_version(self._package, ["*.xml"])

    def read(self, files: Collection[str] | None = None) -> Dataset:
        """All the documents, or those named, such as `br-a01`."""
        wordnet = load_wordnet()
        gold: dict[str, tuple[str, ...]] = {}
        skipped: list[str] = []
        documents = tuple(_document(root, wordnet, gold, skipped) for root in self._roots(files))
        if skipped:
            log.info("Skipped %d of SemCor's labels, which WordNet 3.0 lacks", len(skipped))
        return Dataset("semcor", documents, gold, role="in-sample")

    def _roots(self, files: Collection[str] | None) -> Iterator[ElementTree.Element]:
        with opened(self._package) as folder:
            sections = [entry for entry in folder.iterdir() if entry.is_dir()]
            paths = {
                file.name.removesuffix(".xml"): file
                for section in sections
                for file in (section / "tagfiles").iterdir()
            }
            for name in set(files or ()) - set(paths):
                raise unknown("document of SemCor", name, paths)
            for name in progress(sorted(paths if files is None else files), "Reading SemCor"):
                yield ElementTree.fromstring(paths[name].read_bytes())[0]


@cache
def whole_semcor(_version: str) -> Dataset:
    """The whole corpus, read once for all the systems of a process."""
    return Semcor().read()


def _document(
    root: ElementTree.Element,
    wordnet: WordNet,
    gold: dict[str, tuple[str, ...]],
    skipped: list[str],
) -> Document:
    name = root.attrib["filename"]
    sentences, instances = [], []
    for number, sentence in enumerate(root.iter("s")):
        tokens = []
        for position, element in enumerate(sentence):
            lemma = element.get("lemma", "")
            labels = [f"{lemma}%{tag}" for tag in element.get("lexsn", "").split(";") if tag]
            keys = tuple(label for label in labels if wordnet.sense(label))
            skipped += [label for label in labels if label not in keys]
            token = _token(element, wordnet, keys)
            tokens.append(token)
            if keys:
                identifier = f"{name}.s{number:03}.t{position:03}"
                senses = wordnet.candidates(token)
                instances.append(Instance(identifier, number, position, token, senses))
                gold[identifier] = keys
        sentences.append(tuple(tokens))
    return Document(name, tuple(sentences), tuple(instances))


def _token(element: ElementTree.Element, wordnet: WordNet, keys: tuple[str, ...]) -> Token:
    form, tag = element.text or "", element.get("pos", ".")
    pos = pos_of(keys[0]) if keys else _FUNCTION_POS.get(tag) or universal_pos(tag)
    lemma = element.get("lemma", "")
    if not lemma and pos in CONTENT_POS:  # half of the files lemmatise only their verbs
        analyses = morphology_of(wordnet).analyses(form.lower())
        lemma = next((base for base, kind in analyses if kind == pos), "")
    return Token(form.replace("_", " "), lemma or form.lower(), pos)
