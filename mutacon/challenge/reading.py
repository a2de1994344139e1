"""Parses passages, sentence by sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import TYPE_CHECKING

from mutacon.english.passage import Passage
from mutacon.english.text.splitting import split_sentences
from mutacon.models.parser import PARSER_BATCH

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


def parse_passages(parser: Language, passages: Iterable[tuple[str, Extents]]) -> Iterator[Passage]:
    """Each (text, extents of its sentences) as a Passage, in order and in batches."""
    ahead, behind = tee(passages)
    sentences = (text[start:end] for text, extents in ahead for start, end in extents)
    docs = iter(parser.pipe(sentences, batch_size=PARSER_BATCH))
    for text, extents in behind:
        yield Passage(text, extents, islice(docs, len(extents)))
