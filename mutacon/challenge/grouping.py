"""Picks groups of three rows, one under each label, that look as alike as the passage allows."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from mutacon.challenge.looks import Look
from mutacon.challenge.rows import Row
from mutacon.records import LABELS, NEUTRAL, Label

# Only so many rows of a label are weighed against each other.
_SHORTLIST = {"entailment": 16, "neutral": 3, "contradiction": 16}
# How much looking alike counts, against the kinds' weights and chance.
_LIKENESS = 2.0


class Candidate(NamedTuple):
    """`cost` is a random draw that is lower for a weightier kind."""

    cost: float
    row: Row


class Choice(NamedTuple):
    cost: float
    unlikeness: float
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Grouper:
    """After a passage's first group, one is taken only if its rows are within `max_unlikeness`."""

    weights: Mapping[str, float]
    exclude: Collection[str]
    max_groups: int | None
    max_unlikeness: float

    def claims(self, rows: Sequence[Row], rng: Random) -> list[tuple[Row, ...]]:
        untouched = [row for row in rows if not row.offer.premise_edits]
        return self._groups([self._drawn(untouched, rng)])

    def challenge(self, rows: Sequence[Row], rng: Random) -> list[tuple[Row, ...]]:
        by_claim: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            by_claim[row.offer.hypothesis].append(row)
        whole = (each for each in by_claim.values() if len({row.label for row in each}) == 3)
        return self._groups([self._drawn(each, rng) for each in whole], varies_passage=True)

    def _drawn(self, rows: Sequence[Row], rng: Random) -> list[Candidate]:
        """A kind's chance does not grow with the number of rows that it offers."""
        offered: dict[tuple[str, Label], int] = defaultdict(int)
        for row in rows:
            offered[row.kind, row.label] += 1
        costs = (
            math.log(
                rng.expovariate(self.weights.get(row.kind, 1) / offered[row.kind, row.label]) + 1e-9
            )
            for row in rows
        )
        return sorted(map(Candidate, costs, rows), key=lambda candidate: candidate.cost)

    def _groups(
        self, pools: list[list[Candidate]], *, varies_passage: bool = False
    ) -> list[tuple[Row, ...]]:
        """Excluded kinds compete too, so that leaving one out changes only its own groups."""
        looks = _Looks(varies_passage)
        groups = list(self._filled(pools, [], looks))
        kept = [group for group in groups if all(row.kind not in self.exclude for row in group)]
        if len(kept) == len(groups):
            return kept
        allowed = [[each for each in pool if each.row.kind not in self.exclude] for pool in pools]
        return [*kept, *self._filled(allowed, kept, looks)]

    def _filled(
        self, pools: list[list[Candidate]], taken: Sequence[tuple[Row, ...]], looks: _Looks
    ) -> Iterator[tuple[Row, ...]]:
        groups = list(taken)
        while self.max_groups is None or len(groups) < self.max_groups:
            pools = [_unused(pool, groups) for pool in pools]
            choices = [choice for pool in pools for choice in _choices(pool, looks)]
            if groups:
                choices = [each for each in choices if each.unlikeness <= self.max_unlikeness]
            if not choices:
                return
            groups.append(min(choices, key=lambda choice: choice.cost).rows)
            yield groups[-1]


def _unused(pool: list[Candidate], groups: Sequence[tuple[Row, ...]]) -> list[Candidate]:
    """No pair stands twice, and each group's neutral row comes from another sentence."""
    pairs = {row.key for group in groups for row in group}
    sentences = {group[1].offer.claim.sentence for group in groups}
    return [
        each
        for each in pool
        if each.row.key not in pairs
        and not (each.row.label == NEUTRAL and each.row.offer.claim.sentence in sentences)
    ]


class _Looks(dict[Row, Look]):
    def __init__(self, varies_passage: bool) -> None:
        self._varies_passage = varies_passage

    def __missing__(self, row: Row) -> Look:
        claim = row.offer.hypothesis
        varying = " ".join(edit.new for edit in row.offer.premise_edits)
        self[row] = Look.of(claim, row.premise, varying if self._varies_passage else claim)
        return self[row]


def _choices(pool: Sequence[Candidate], looks: _Looks) -> Iterator[Choice]:
    """Neutral rows are the scarcest, so the others are matched to each of them."""
    entailed, neutral, contradicted = (
        [each for each in pool if each.row.label == label][: _SHORTLIST[label]] for label in LABELS
    )
    for anchor in neutral if entailed and contradicted else ():
        look = looks[anchor.row]
        first, last = (
            min(others, key=lambda each: each.cost + _LIKENESS * look.distance(looks[each.row]))
            for others in (entailed, contradicted)
        )
        unlikeness = look.distance(looks[first.row]) + look.distance(looks[last.row])
        cost = first.cost + anchor.cost + last.cost + _LIKENESS * unlikeness
        yield Choice(cost, unlikeness, (first.row, anchor.row, last.row))
