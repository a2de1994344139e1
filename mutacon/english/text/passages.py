"""Cuts a paragraph into passages: runs of whole sentences that serve as premises."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mutacon.english.text.prose import Prose
from mutacon.english.text.splitting import split_sentences
from mutacon.records import Extent

_BACKTICKS = re.compile(r"(?<![`\w])(`{1,2})[^`]{1,300}\1(?!`)")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    sentences: tuple[Extent, ...]
    code: tuple[Extent, ...] = ()  # inline code that no backticks mark


def cut_passages(text: str, max_words: int, code: Iterable[tuple[int, int]] = ()) -> list[Passage]:
    """The passages of a paragraph, each exactly as written. A blank text has none."""
    prose = Prose(text, tuple(Extent(*extent) for extent in sorted(code)))
    return [passage_of(prose, run) for run in runs(text, sentence_extents(prose), max_words)]


def sentence_extents(prose: Prose) -> list[Extent]:
    """Where the sentences lie. None ends inside inline code."""
    text = prose.masked
    if "`" in text:
        text = _BACKTICKS.sub(lambda code: "X".ljust(len(code[0]), "x"), text)
    extents, end = [], 0
    for sentence in split_sentences(text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        extents.append(Extent(start, end))
    return extents


def runs(text: str, sentences: Sequence[Extent], max_words: int) -> Iterator[Sequence[Extent]]:
    """Consecutive sentences of up to `max_words` in all. A longer sentence stands alone."""
    first = words = 0
    for position, (start, end) in enumerate(sentences):
        length = len(text[start:end].split())
        if position > first and words + length > max_words:
            yield sentences[first:position]
            first, words = position, 0
        words += length
    if sentences:
        yield sentences[first:]


def passage_of(prose: Prose, run: Sequence[Extent]) -> Passage:
    offset = run[0].start
    part = prose.part(offset, run[-1].end)
    sentences = tuple(Extent(start - offset, end - offset) for start, end in run)
    return Passage(part.text, sentences, part.code)
