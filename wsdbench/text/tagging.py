"""Giving the words of a text their senses."""

from collections.abc import Sequence

from wsdbench.declaration import LoadedSystem
from wsdbench.harness import decide, is_in_doubt
from wsdbench.inventory import Inventory
from wsdbench.language.readings.selection import Selected, selected_words
from wsdbench.task import CalibratedSystem, Choice, Document, Doubt, Instance, WeighingSystem
from wsdbench.text.located import Located
from wsdbench.text.paragraphs import Paragraph
from wsdbench.text.wishes import Wishes
from wsdbench.text.word import Word, word_of


def tag_paragraphs(
    loaded: LoadedSystem, texts: Sequence[Sequence[Paragraph]], wishes: Wishes
) -> list[list[Word]]:
    """The words of each text. A paragraph is a document, and a text a domain to learn from."""
    system, inventory = loaded.system, loaded.lexicon.inventory
    if isinstance(system, WeighingSystem):
        system = system.for_one_batch()
        asked = (one.sentences[at] for text in texts for one in text for at in one.asked)
        _weigh(system, list(filter(wishes.may_want, asked)))
    documents, places = [], []
    for number, text in enumerate(texts):
        domain = f"text {number + 1}" if loaded.learns_from_input else None
        for paragraph in text:
            read = [_read(sentence, paragraph, wishes) for sentence in paragraph.sentences]
            documents.append(_document(paragraph, read, domain, wishes, inventory))
            places += [
                (
                    number,
                    read[instance.sentence][instance.position],
                    paragraph.sentences[instance.sentence],
                )
                for instance in documents[-1].instances
            ]
    calibrated = system if isinstance(system, CalibratedSystem) else None
    words: list[list[Word]] = [[] for _ in texts]
    decisions = decide(system, documents, wishes.backoff)
    for (number, selected, sentence), decision in zip(places, decisions, strict=True):
        if decision.sense and wishes.allows(decision.sense):
            word = word_of(selected, sentence, decision, decision.sense, calibrated, inventory)
            if (word.confidence or 0) >= wishes.min_confidence:
                words[number].append(word)
    return words


def _weigh(system: WeighingSystem, sentences: Sequence[Sequence[Located]]) -> None:
    """Let the system score the choices that the language was not sure of."""
    doubts, places = [], []
    for sentence in sentences:
        words = tuple(word.token.text for word in sentence)
        for position, word in enumerate(sentence):
            for number, choice in enumerate(word.choices):
                if is_in_doubt(choice) and position + choice.steps[-1] < len(words):
                    doubts.append(Doubt(words, position, choice))
                    places.append((word.choices, number))
    for (choices, number), scores in zip(places, system.weigh(doubts), strict=True):
        choices[number] = choices[number]._replace(scores=list(scores))


def _read(sentence: Sequence[Located], paragraph: Paragraph, wishes: Wishes) -> list[Selected]:
    if paragraph.constrain:
        paragraph.constrain(sentence)
    wishes.known.fix_by_offset(sentence)
    words = selected_words(sentence)
    for word in words:
        wishes.known.fix_by_word(word)
    return words


def _document(
    paragraph: Paragraph,
    read: Sequence[Sequence[Selected]],
    domain: str | None,
    wishes: Wishes,
    inventory: Inventory,
) -> Document:
    instances = []
    for number in paragraph.asked:
        for position, word in enumerate(read[number]):
            if wishes.wants(word):
                start = paragraph.sentences[number][word.pieces[0][0]].start
                senses = inventory.candidates(word.token)
                # A system scores all the senses of a word, though its reading may have fewer.
                is_narrower = len(word.reading.senses) < len(senses)
                choice = Choice((0,), (word.reading,), [0.0]) if is_narrower else None
                instances.append(Instance(str(start), number, position, word.token, senses, choice))
    tokens = tuple(tuple(word.token for word in sentence) for sentence in read)
    return Document("text", tokens, tuple(instances), domain)
