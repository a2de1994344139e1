"""Parses passages, sentence by sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import TYPE_CHECKING

from mutacon.english.passage import Passage
from mutacon.english.reading import read_sentences
from mutacon.english.text.splitting import split_sentences

if TYPE_CHECKING:
    from spacy.language import Language

Extents = Sequence[tuple[int, int]]


def sentence_extents(text: str) -> Extents:
    """Where the sentences of a passage lie, for text that no source stage has split."""
    extents, position = [], 0
    for sentence in split_sentences(text):
        start = text.find(sentence, position)
        if start >= 0:
            position = start + len(sentence)
            extents.append((start, position))
    return extents


def parse_passages(
    parser: Language, passages: Iterable[tuple[str, Extents] | tuple[str, Extents, Extents]]
) -> Iterator[Passage]:
    """Each (text, extents of its sentences[, extents of its inline code]), in order."""
    for_texts, for_code, behind = tee(passages, 3)
    texts = (text[start:end] for text, extents, *_ in for_texts for start, end in extents)
    code = (
        _within(inline[0] if inline else (), start, end)
        for _, extents, *inline in for_code
        for start, end in extents
    )
    sentences = read_sentences(parser, texts, code)
    for text, extents, *_ in behind:
        yield Passage(text, extents, islice(sentences, len(extents)))


def _within(extents: Extents, start: int, end: int) -> Extents:
    return [(left - start, right - start) for left, right in extents if start <= left < end]
