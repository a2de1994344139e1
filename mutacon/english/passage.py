"""A parsed passage: its sentences, and where each one lies in its text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from mutacon.english.repair import apply_edits
from mutacon.english.sentence import Sentence, bounds
from mutacon.records import Edit, Extent

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


class Passage:
    def __init__(
        self, text: str, extents: Iterable[tuple[int, int]], sentences: Iterable[Sentence]
    ) -> None:
        """`sentences` are the readings of `text[start:end]`, one for each of the `extents`."""
        self.text = text
        self.extents = [Extent(*extent) for extent in extents]
        self.sentences = list(sentences)
        self._index = {id(sentence.doc): at for at, sentence in enumerate(self.sentences)}

    def index(self, part: Token | Span | Sentence) -> int:
        """The number of the sentence that holds it."""
        return self._index[id(part.doc)]

    def sentence_of(self, part: Token | Span) -> Sentence:
        return self.sentences[self.index(part)]

    def extent(self, part: Token | Span | Sentence) -> Extent:
        """Where it lies in the passage's text."""
        whole = self.extents[self.index(part)]
        if isinstance(part, Sentence):
            return whole
        start, end = self.sentence_of(part).typed.extent(*bounds(part))
        return Extent(whole.start + start, whole.start + end)

    def edits(self, sentence: Sentence, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        """A sentence's edits, with their repairs, as edits of the passage.

        Raises ValueError for an edit of code or across markup, which `places.can_edit` rules out.
        """
        given = list(edits)
        restored = sentence.typed.restore(apply_edits(sentence, given))
        if restored is None or touches_code(sentence, given):
            raise ValueError(f"{given} would change code or markup")
        shift = self.extents[self.index(sentence)].start
        return tuple(
            Edit(edit.start + shift, edit.end + shift, edit.old, edit.new) for edit in restored
        )

    @cached_property
    def lemmas(self) -> Counter[str]:
        """How often each lemma occurs, in lower case."""
        return Counter(t.lemma_.lower() for sentence in self.sentences for t in sentence.tokens)

    @cached_property
    def words(self) -> Counter[str]:
        """How often each word occurs, in lower case."""
        return Counter(word for sentence in self.sentences for word in sentence.words)

    @cached_property
    def lower_case(self) -> frozenset[str]:
        """The words that it writes with no capital somewhere, which are no names."""
        return frozenset(t.text for s in self.sentences for t in s.tokens if t.is_lower)


def touches_code(sentence: Sentence, edits: Iterable[Edit]) -> bool:
    """Whether an edit changes or loses code. It may move code, or put words around it."""
    return any(
        sentence.is_code(word) and word.text not in edit.new
        for edit in edits
        for word in sentence.words_under(edit)
    )
