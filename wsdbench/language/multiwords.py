"""Where a multiword of the inventory could stand in a text, tagged or not."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from wsdbench.language.lexicon import Lexicon
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.once import once
from wsdbench.plumbing.string_table import StringTable
from wsdbench.storage.cache import cached_arrays

_JOINERS = str.maketrans("", "", "_-")  # "ice cream", "ice-cream" and "icecream" are spelt alike


class MultiwordFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        inventory = lexicon.inventory

        def build() -> Arrays:
            spellings = [word.rpartition(" ")[0] for word in inventory.words]  # less the tag
            spellings += [form for form, _lemma, _pos in inventory.irregular_forms()]
            spellings += [lemma for lemma, _pos in lexicon.accented]
            return StringTable.pack("words", sorted({s.translate(_JOINERS) for s in spellings}))

        self._sorted = StringTable(cached_arrays("spellings", build, lexicon), "words")
        self._is_prefix = lru_cache(2**17)(self._is_prefix_uncached)

    def candidates(
        self, first_forms: Iterable[str], following: Iterable[str]
    ) -> Iterator[tuple[str, int]]:
        """Each form of a first token, with each number of tokens that could be one multiword.

        For `["take"]` and `["off", "now"]` it yields `("take", 2)`, since some lemma starts with
        "take". The last token may be inflected, so it is not checked: the caller looks it all up.
        """
        prefixes = {form: form.translate(_JOINERS) for form in first_forms}
        for length, token in enumerate(following, 2):
            prefixes = {form: text for form, text in prefixes.items() if self._is_prefix(text)}
            if not prefixes:
                return
            yield from ((form, length) for form in prefixes)
            prefixes = {form: text + token.translate(_JOINERS) for form, text in prefixes.items()}

    def _is_prefix_uncached(self, text: str) -> bool:
        """Whether a longer spelling starts with it."""
        at = bisect_right(self._sorted, text)
        return at < len(self._sorted) and self._sorted[at].startswith(text)


@once
def multiword_finder(lexicon: Lexicon) -> MultiwordFinder:
    return MultiwordFinder(lexicon)
