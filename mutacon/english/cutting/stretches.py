"""Stretches of a sentence, and the one test of a cut: each side hangs together under one word."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.english.protection import quotations
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

Phrases = frozenset[str] | tuple[str, ...]
WORDS = word_lists("cutting")
DASHES = ("—", "–", "--", "-")
_BREAKS = (",", ";", ":", ".", "!", *DASHES)
_LIMITING = WORDS["qualifier"] - {"or", "respectively"} | {"not", "but"}
_OPEN_ENDED = [["or", word] for word in ("more", "less", "fewer", "later", "earlier", "both")]


class RefusedError(Exception):
    """A clause gives no claim. The message is the name that this is counted under."""


def top(words: Sequence[Token]) -> Token | None:
    """The one word that all the others depend on."""
    inside = {word.i for word in words}
    tops = [w for w in words if (w.head.i not in inside or w.dep_ == "ROOT") and not w.is_punct]
    return tops[0] if len(tops) == 1 else None


def stripped(words: Sequence[Token]) -> list[Token]:
    """Without the punctuation at either end."""
    start, end = 0, len(words)
    while start < end and words[start].text in _BREAKS:
        start += 1
    while start < end and words[end - 1].text in _BREAKS:
        end -= 1
    return list(words[start:end])


def up_to(words: Sequence[Token], end: int) -> list[Token]:
    """The words before this position, less a comma that would end them."""
    return list(words[: end - (end > 0 and words[end - 1].text == ",")])


def phrase_length(words: Sequence[Token], phrases: Phrases) -> int:
    """The length of the longest of these phrases that opens the words, or 0."""
    if not words or words[0].lower_ not in _first_words(phrases):
        return 0
    opening = [word.lower_ for word in words[:5]]
    return next((n for n in range(len(opening), 0, -1) if " ".join(opening[:n]) in phrases), 0)


@lru_cache(maxsize=32)
def _first_words(phrases: Phrases) -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in phrases)


def has_any(words: Sequence[Token], listed: Collection[str]) -> bool:
    return any(word.lower_ in listed for word in words)


@lru_cache(maxsize=1)
def quoted(sentence: Sentence) -> frozenset[int]:
    """The tokens between quotation marks, where nothing is cut."""
    ranges = quotations(sentence.doc, sentence.words)
    return frozenset(index for start, end in ranges for index in range(start + 1, end))


def is_dash(word: Token) -> bool:
    """False of a hyphen, and of the dash in "1914–18" or "3 - 5"."""
    if word.text not in DASHES or not 0 < word.i < len(word.doc) - 1:
        return False
    is_range = word.nbor(-1).text[-1].isdigit() and not word.nbor().is_alpha
    return not is_range and (word.text in ("—", "--") or bool(word.whitespace_))


def without_brackets(sentence: Sentence) -> list[Token]:
    """The sentence less what stands in brackets or between two dashes, unless that limits it."""
    tokens, fixed = sentence.tokens, quoted(sentence)
    gone: set[int] = set()
    for start, end in _brackets(tokens):
        is_joined = tokens[start].text in "([" and start and not tokens[start - 1].whitespace_
        is_joined = is_joined or sentence.words[start + 1 : end] in _OPEN_ENDED
        if not (is_joined or start in fixed or has_any(tokens[start:end], _LIMITING)):
            gone.update(range(start, end + 1))
    return [word for word in tokens if word.i not in gone and not word.is_space]


def _brackets(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    dashes: list[int] = []
    for word in tokens:
        if word.text in ("(", "["):
            opened.append(word.i)
        elif word.text in (")", "]") and opened:
            start = opened.pop()
            if not opened:
                yield start, word.i
        elif not opened and is_dash(word):
            dashes.append(word.i)
    if len(dashes) == 2:
        yield dashes[0], dashes[1]


def cut_points(sentence: Sentence, words: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """The words outside brackets and quotations, each with its position."""
    fixed, depth = quoted(sentence), 0
    for position, word in enumerate(words):
        depth += (word.text == "(") - (word.text == ")")
        if not depth and word.i not in fixed:
            yield position, word
