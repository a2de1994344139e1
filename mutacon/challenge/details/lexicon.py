"""The details that suit a word: "by email" for "notify", "short" or "long" for "letter"."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, is_passive, is_past
from mutacon.english.participants import kinds_of
from mutacon.english.topics import topic_of
from mutacon.errors import valid_names

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim
    from mutacon.records import LexiconRow

FIGURE = re.compile(r"\{(\d+)-(\d+)\}")
_PEOPLE = ("we", "you", "i", "he", "she")
_STEM = 5  # letters that "secret" and "secretly" share


def _is_person(claim: Claim) -> bool:
    is_named = claim.subject.ent_type_ == "PERSON" and claim.subject.is_title
    return claim.subject.lower_ in _PEOPLE or is_named


def _is_done_by_actor(claim: Claim) -> bool:
    return is_passive(claim.head) or _is_person(claim) or "actor" in kinds_of(claim.subject)


_CONDITIONS: dict[str, Callable[[Claim], bool]] = {
    "past": lambda claim: is_past(claim.head),
    "present": lambda claim: not is_past(claim.head),
    "active": lambda claim: not is_passive(claim.head),
    "passive": lambda claim: is_passive(claim.head),
    "modal": lambda claim: any(word.tag_ == "MD" for word in claim.head.lefts),
    "actor": _is_done_by_actor,
    "person": _is_person,
    "code": lambda claim: topic_of(claim.passage) == "code",
}


@dataclass(frozen=True, slots=True)
class _Entry:
    details: tuple[tuple[str, ...], ...]
    when: tuple[str, ...]
    things: frozenset[str]
    unless: frozenset[str]

    def suits(self, claim: Claim) -> bool:
        passage = claim.passage
        if not (self.unless.isdisjoint(passage.words) and self.unless.isdisjoint(passage.lemmas)):
            return False
        if "code" not in self.when and topic_of(passage) == "code":
            return False  # a program's "statement" has no pages
        thing = claim.subject if is_passive(claim.head) else child(claim.head, "dobj")
        if self.things and (thing is None or thing.lemma_.lower() not in self.things):
            return False
        return all(_CONDITIONS[name](claim) for name in self.when)


def _key_word(detail: str) -> str:
    return detail.split()[-1].lower()[:_STEM]


class DetailLexicon:
    def __init__(self, rows: Sequence[LexiconRow]) -> None:
        self._entries: dict[tuple[str, str], list[_Entry]] = {}
        for row in rows:
            words, details, things, unless = (
                [part.strip() for part in row.cells.get(column, "").split(",") if part.strip()]
                for column in ("word", "details", "of", "unless")
            )
            pos, when = row.cells.get("pos", "").upper(), row.cells.get("when", "").split()
            if not (words and details) or pos not in ("NOUN", "VERB"):
                raise row.error("a row needs a `word`, `details`, and noun or verb under `pos`")
            for name in set(when) - set(_CONDITIONS):
                raise row.error(f"unknown condition '{name}'. {valid_names(name, _CONDITIONS)}")
            if any(int(low) > int(high) for low, high in FIGURE.findall(row.cells["details"])):
                raise row.error("a range of numbers must run from low to high, as in {5-30}")
            rivals = tuple(tuple(map(str.strip, detail.split("/"))) for detail in details)
            entry = _Entry(rivals, tuple(when), frozenset(things), frozenset(unless))
            for word in words:
                self._entries.setdefault((word.lower(), pos), []).append(entry)

    def has(self, word: Token) -> bool:
        return (word.lemma_.lower(), word.pos_) in self._entries

    def details(self, claim: Claim, word: Token) -> list[tuple[str, ...]]:
        """Sets of details that rule each other out, and of which the passage says nothing."""
        text = claim.passage.text.lower()
        return [
            rivals
            for entry in self._entries.get((word.lemma_.lower(), word.pos_), ())
            if entry.suits(claim)
            for rivals in entry.details
            if not any(_key_word(detail) in text for detail in rivals)
        ]
