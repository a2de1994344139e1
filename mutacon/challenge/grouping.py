"""Picks groups of three rows, one under each label, that give their labels away the least."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mutacon.challenge.rows import Row
from mutacon.challenge.sequels import adds_a_sentence
from mutacon.challenge.tells import apart, claim_tell, passage_tell
from mutacon.records import LABELS, NEUTRAL, Label

if TYPE_CHECKING:
    from mutacon.core.config.claims import ClaimsSettings

Rows = tuple[Row, ...]
# How much a tell counts, against the kinds' weights and chance.
_TELL_COST = 2.0


class _Candidate(NamedTuple):
    """`cost` is a random draw that is lower for a weightier kind, and higher for a tell."""

    cost: float
    tell: float
    row: Row


@dataclass(frozen=True)
class Grouper:
    settings: ClaimsSettings

    def claims(self, rows: Sequence[Row], rng: Random) -> list[Rows]:
        untouched = _untouched(rows)
        by_source: dict[str, list[Row]] = defaultdict(list)
        for row in untouched:
            by_source[row.offer.claim.text].append(row)
        return self._groups([*by_source.values(), untouched], claim_tell, rng)

    def challenge(self, rows: Sequence[Row], rng: Random) -> list[Rows]:
        """A sentence that the rules add is a last resort, as it tests none of the user's text."""
        added = [row for row in rows if adds_a_sentence(row.offer.premise_edits)]
        own = [row for row in rows if not adds_a_sentence(row.offer.premise_edits)]
        groups = self._groups(_by_claim(own), passage_tell, rng)
        return groups or self._groups(_by_claim(added), passage_tell, rng)[:1]

    def _groups(
        self, pools: list[list[Row]], tell: Callable[[Row], float], rng: Random
    ) -> list[Rows]:
        """Excluded kinds compete too, so that leaving one out changes only its own groups."""
        pools = [pool for pool in pools if not _lacking(pool)]
        # A kind's chance does not grow with the number of rows that it offers.
        offered = Counter((row.kind, row.label) for pool in pools for row in pool)

        def drawn(row: Row) -> _Candidate:
            rate = self.settings.weights.get(row.kind, 1) / offered[row.kind, row.label]
            given_away = tell(row)
            luck = math.log(rng.expovariate(rate) or rate)
            return _Candidate(luck + _TELL_COST * given_away, given_away, row)

        ranked = [sorted(map(drawn, pool), key=lambda each: each.cost) for pool in pools]
        groups = list(self._filled(ranked, []))
        exclude = self.settings.exclude
        kept = [group for group in groups if all(row.kind not in exclude for row in group)]
        if len(kept) == len(groups):
            return kept
        allowed = [[each for each in pool if each.row.kind not in exclude] for pool in ranked]
        return [*kept, *self._filled(allowed, kept)]

    def _filled(self, pools: list[list[_Candidate]], taken: Sequence[Rows]) -> Iterator[Rows]:
        groups, settings = list(taken), self.settings
        while settings.max_groups is None or len(groups) < settings.max_groups:
            limit = settings.max_tells.further if groups else settings.max_tells.first
            choices = [
                choice
                for pool in pools
                if (choice := _best(pool, groups, math.inf if limit is None else limit))
            ]
            if not choices:
                return
            best = min(choices, key=_cost)
            groups.append(tuple(each.row for each in best))
            yield groups[-1]


def why_no_group(config: str, rows: Sequence[Row]) -> str:
    """The reason in the rejects, for a passage that has claims."""
    if config == "claims":
        lacking = _lacking(_untouched(rows))
        return f"no_{lacking[0]}" if lacking else "wording_gives_labels_away"
    if not any(row.offer.premise_edits for row in rows):
        return "no_safe_edit"
    is_lacking = all(map(_lacking, _by_claim(rows)))
    return "edits_reach_too_few_labels" if is_lacking else "wording_gives_labels_away"


def _untouched(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if not row.offer.premise_edits]


def _by_claim(rows: Sequence[Row]) -> list[list[Row]]:
    pools: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        pools[row.offer.hypothesis].append(row)
    return list(pools.values())


def _lacking(pool: Sequence[Row]) -> list[Label]:
    labels = {row.label for row in pool}
    return [label for label in LABELS if label not in labels]


def _best(pool: Sequence[_Candidate], groups: Sequence[Rows], limit: float) -> Sequence[_Candidate]:
    """No pair stands twice, and each group's neutral row comes from another sentence."""
    pairs = {row.key for group in groups for row in group}
    used = {row.offer.claim.sentence for group in groups for row in group if row.label == NEUTRAL}
    cheapest: dict[Label, dict[float, _Candidate]] = {label: {} for label in LABELS}
    for each in pool:
        row = each.row
        is_repeat = row.label == NEUTRAL and row.offer.claim.sentence in used
        if row.key not in pairs and not is_repeat:
            cheapest[row.label].setdefault(each.tell, each)
    choices = product(*(by_tell.values() for by_tell in cheapest.values()))
    within = (
        choice for choice in choices if sum(each.tell for each in choice) + _apart(choice) <= limit
    )
    return min(within, key=_cost, default=())


def _cost(choice: Sequence[_Candidate]) -> float:
    return sum(each.cost for each in choice) + _TELL_COST * _apart(choice)


def _apart(choice: Sequence[_Candidate]) -> float:
    return apart([each.row for each in choice])
