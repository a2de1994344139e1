"""Turns the lines of an antonym lexicon into entries: one word, one opposite, one context."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mutacon.english.word_classes import word_class
from mutacon.errors import valid_names
from mutacon.strategies.lexicon.conditions import Conditions, parse_conditions

if TYPE_CHECKING:
    from mutacon.records import LexiconRow

PARTS_OF_SPEECH = ("adj", "adv", "noun", "verb", "fixed")
_DIRECTIONS = ("both", "forward")
SAME_VERB = "*"


@dataclass(frozen=True, slots=True)
class Entry:
    words: tuple[str, ...]
    opposite: str
    pos: str  # one of PARTS_OF_SPEECH, or empty for whatever the word is in its sentence
    conditions: Conditions
    prepositions: dict[str, str]  # those that change with the word: bought from, sold to
    rivals: frozenset[str]  # every word of the line; a second one in a sentence clashes
    row: LexiconRow

    @property
    def is_denial(self) -> bool:
        """Whether the opposite keeps the verb and denies it, as "fail to *" does."""
        return self.opposite.endswith(f" {SAME_VERB}")


def listed(cell: str) -> list[str]:
    """The expressions between a cell's commas."""
    return [" ".join(part.split()) for part in cell.split(",") if part.strip()]


def read_entries(row: LexiconRow) -> list[Entry]:
    """Each word leads to the first opposite and, both ways, each opposite to the first word."""
    words, opposites = (listed(row.cells.get(column, "")) for column in ("word", "opposite"))
    if not (words and opposites):
        raise row.error("fill in the columns word and opposite, with a tab between them.")
    if same := {word.lower() for word in words} & {word.lower() for word in opposites}:
        raise row.error(f"'{min(same)}' cannot be its own opposite.")
    pos = _choice(row, "pos", PARTS_OF_SPEECH)
    try:
        conditions = parse_conditions(row.cells.get("when", ""))
    except ValueError as error:
        raise row.error(str(error)) from error
    sides = [(words, opposites[0], dict(conditions.changes))]
    is_denial = SAME_VERB in opposites[0]
    if is_denial and (pos != "verb" or not opposites[0].endswith(f" {SAME_VERB}")):
        raise row.error("* stands for a verb, at the end: write `fail to *`, with the pos `verb`.")
    if _choice(row, "direction", _DIRECTIONS) != "forward" and not is_denial:
        sides.append((opposites, words[0], {new: old for old, new in conditions.changes}))
    rivals = frozenset(word.lower() for word in (*words, *opposites))
    if pos == "fixed":  # "the right" comes back in "has the right to see it and the right to go"
        parts = {part for phrase in rivals for part in phrase.split() if len(part) > 3}
        rivals |= parts - word_class("commonplace") - word_class("preposition")
    return [
        Entry(_tokens(word), opposite, pos, conditions, prepositions, rivals, row)
        for side, opposite, prepositions in sides
        for word in side
    ]


def _tokens(expression: str) -> tuple[str, ...]:
    """As the parser splits it: "north-east" is three tokens."""
    return tuple(expression.lower().replace("-", " - ").split())


def _choice(row: LexiconRow, column: str, known: tuple[str, ...]) -> str:
    value = row.cells.get(column, "").lower()
    value = {"adjective": "adj", "adverb": "adv"}.get(value, value)
    if value and value not in known:
        raise row.error(f"unknown {column} '{value}'. {valid_names(value, known)}")
    return value
