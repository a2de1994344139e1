"""Decides a label from two values and the place where they stand. Kinds only offer values."""

from __future__ import annotations

from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from mutacon.english.places import Direction
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Label

Number = int | Decimal
INFINITY = Decimal("Infinity")


class Range(NamedTuple):
    """A stretch of a scale. An end is (number, 0), or (number, 1 or -1) for just beside it."""

    low: tuple[Number, int]
    high: tuple[Number, int]

    def holds(self, number: Number) -> bool:
        return self.low <= (number, 0) <= self.high

    def shared(self, other: Range) -> Range | None:
        low, high = max(self.low, other.low), min(self.high, other.high)
        return Range(low, high) if low <= high else None


# Every way to read some words: "the 19th century" starts in 1800 for some, in 1801 for others.
Value = tuple[Range, ...]


def span(low: Number, high: Number) -> Range:
    return Range((low, 0), (high, 0))


def exactly(number: Number) -> Range:
    return span(number, number)


def between(low: Number, high: Number) -> Range:
    """Both ends are left out."""
    return Range((low, int(low != -INFINITY)), (high, -int(high != INFINITY)))


def above(number: Number) -> Range:
    return between(number, INFINITY)


def below(number: Number) -> Range:
    return between(-INFINITY, number)


ANYTHING = span(-INFINITY, INFINITY)


class Relation(Enum):
    """How the passage's value lies to the claim's."""

    EQUAL = auto()
    INSIDE = auto()
    WIDER = auto()
    OVERLAPPING = auto()
    DISJOINT = auto()


def relation(told: Range, claimed: Range) -> Relation:
    shared = told.shared(claimed)
    if shared is None:
        return Relation.DISJOINT
    if shared == told:
        return Relation.EQUAL if told == claimed else Relation.INSIDE
    return Relation.WIDER if shared == claimed else Relation.OVERLAPPING


def label_of(found: Relation, direction: Direction, *, is_single: bool) -> Label | None:
    """None where careful readers could disagree. `is_single` says that the place has one value."""
    if found is Relation.EQUAL:
        return ENTAILMENT
    if direction is Direction.DOWN:
        return ENTAILMENT if found is Relation.WIDER else NEUTRAL
    if found is Relation.DISJOINT:
        return CONTRADICTION if is_single else None
    if direction is Direction.NEITHER:
        return None
    return ENTAILMENT if found is Relation.INSIDE else NEUTRAL


def label(told: Value, claimed: Value, direction: Direction, *, is_single: bool) -> Label | None:
    """The label that holds under every reading of both values, if there is one."""
    found = {relation(one, other) for one in told for other in claimed}
    labels = {label_of(each, direction, is_single=is_single) for each in found}
    return labels.pop() if len(labels) == 1 else None
