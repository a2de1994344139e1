"""Finds the words of a claim that name one of several things of a sort."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mutacon.english.inflection import inflect
from mutacon.english.topics import topic_of
from mutacon.english.wordlists import word_lists
from mutacon.errors import valid_names

if TYPE_CHECKING:
    from spacy.tokens import Span

    from mutacon.english.claim import Claim
    from mutacon.records import LexiconRow

CUES = word_lists("siblings")
TOPICS = word_lists("topics")
_DEFINITE = ("the", "this", "these", "that", "those", "each")
_LONGEST_TERM = 3
_STEM = 5  # letters that "advertiser" and "advertising" share


class _Sort(NamedTuple):
    """`words` are all in one number. A singular that `is_counted` needs an article."""

    words: tuple[str, ...]
    is_counted: bool
    topic: str
    before: frozenset[str]


class Named(NamedTuple):
    words: Span
    others: list[str]


class SiblingLexicon:
    def __init__(self, rows: Sequence[LexiconRow]) -> None:
        self._sorts: dict[str, list[_Sort]] = {}
        for row in rows:
            words, before = (
                tuple(filter(None, map(str.strip, row.cells.get(column, "").split(","))))
                for column in ("words", "before")
            )
            form, topic = row.cells.get("form", "").lower(), row.cells.get("topic", "").lower()
            if len(words) < 2 or form not in ("noun", "term"):
                raise row.error("a row needs two `words` or more, and noun or term under `form`")
            if topic and topic not in TOPICS:
                raise row.error(f"unknown topic '{topic}'. {valid_names(topic, TOPICS)}")
            self._add(_Sort(words, form == "noun", topic, frozenset(before)))
            if form == "noun":
                self._add(_Sort(tuple(map(_plural, words)), False, topic, frozenset(before)))

    def _add(self, sort: _Sort) -> None:
        for word in sort.words:
            self._sorts.setdefault(word.lower(), []).append(sort)

    def find(self, claim: Claim) -> Iterator[Named]:
        """Each term of the claim, with those of its sort that the passage never mentions."""
        sentence, text = claim.sentence, claim.passage.text.lower()
        for start in sorted(claim.indexes):
            for end in range(start + 1, min(start + _LONGEST_TERM, len(sentence.words)) + 1):
                sorts = self._sorts.get(" ".join(sentence.words[start:end]), ())
                fitting = (s for s in sorts if _fits(s, claim, sentence.doc[start:end]))
                if sort := next(fitting, None):
                    others = [word for word in sort.words if not _is_mentioned(word, text)]
                    yield Named(sentence.doc[start:end], others)


def _plural(noun: str) -> str:
    first, joint, rest = noun.partition(" of ")
    return inflect(first, "NNS") + joint + rest


def _is_mentioned(term: str, text: str) -> bool:
    return all(word.removesuffix("s")[:_STEM] in text for word in term.lower().split())


def _fits(sort: _Sort, claim: Claim, words: Span) -> bool:
    sentence, head = claim.sentence, words.root
    if not claim.has(words) or sentence.moved_text(words) not in sort.words:
        return False
    if sort.topic not in ("", topic_of(claim.passage)) or any(map(sentence.is_code, words)):
        return False
    beside = [word for word in (*head.lefts, *head.rights) if word not in words]
    touching = sentence.text[max(words.start_char - 1, 0) : words.end_char + 2]
    if any(mark in touching.replace(words.text, "") for mark in '-/(“"'):
        return False
    if sort.before:
        is_next = head.head.i == words.end and head.head.lemma_.lower() in sort.before
        earlier = (word for word in head.head.lefts if word.i < words.start)
        return is_next and not beside and all(word.pos_ in ("DET", "PRON") for word in earlier)
    if head.pos_ not in ("NOUN", "PROPN") or head.dep_ in ("compound", "nmod", "amod", "npadvmod"):
        return False
    if not all(_suits_any(word.dep_, word.lower_) for word in beside):
        return False
    # "The trait" would lean on a trait that the passage does not have.
    if any(word.lower_ in _DEFINITE for word in beside):
        return False
    return not sort.is_counted or any(word.dep_ in ("det", "poss") for word in beside)


def _suits_any(role: str, word: str) -> bool:
    """A word that is chosen for its noun, as in "blood cell" or "risk of", may not fit another."""
    if role == "amod":
        return word in CUES["general"]
    if role == "prep":
        return word in ("in", "for", "at", "during", "under")
    return role in ("det", "poss", "case", "cc", "conj", "punct", "predet")
