"""Runs every kind on a parsed passage, and groups what they offer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.grouping import Grouper, why_no_group
from mutacon.challenge.kind import Kind, Reading
from mutacon.challenge.rewording import Reworder
from mutacon.challenge.rows import Group, Row
from mutacon.challenge.sequels import adds_a_sentence
from mutacon.core.hashing import content_hash
from mutacon.english.claims import cut_claims
from mutacon.records import ClaimPair
from mutacon.strategies.loading import build_rule

if TYPE_CHECKING:
    from mutacon.core.config.run import RunSettings
    from mutacon.english.passage import Passage


@dataclass
class Made:
    """What became of one passage.

    - `groups` has the keys `claims` and `challenge`. A group is three pairs, in `LABELS` order.
    - `claims` counts the claims that were cut from it.
    - `missing` says, for a config with no group, why it has none.
    - `refusals` counts the clauses, slots and pairs that were passed over, by reason.
    - `errors` holds the exception of each kind (or of `cutter`, or `rewording`) that raised one.
    """

    pairs: list[ClaimPair] = field(default_factory=list)
    groups: dict[str, list[Group]] = field(default_factory=dict)
    claims: int = 0
    missing: dict[str, str] = field(default_factory=dict)
    refusals: Counter[str] = field(default_factory=Counter)
    errors: dict[str, str] = field(default_factory=dict)


class ClaimMaker:
    """Building one also checks the settings and lexicons of its kinds, strategies and rewrites."""

    def __init__(self, settings: RunSettings) -> None:
        self._seed = settings.seed
        self._settings = settings.claims
        self._kinds: dict[str, Kind] = {
            name: build_rule(f"claims.kinds.{name}", kind)
            for name, kind in sorted(settings.claims.kinds.items())
        }
        self._grouper = Grouper(settings.claims)
        self._strategies = {
            name: build_rule(f"strategies.{name}", settings.strategies[name])
            for name in settings.enabled_strategies
        }
        self._rewrites = [
            build_rule(f"rewrites.{name}", settings.rewrites[name])
            for name in sorted(set(settings.claims.rewrites) & set(settings.rewrites))
        ]

    def pairs(self, passage: Passage) -> Made:
        """Every pair that the kinds stand behind, in `.pairs`: not reworded, grouped or capped."""
        made = Made()
        rows = [row for row in self._rows(passage, made) if row.kind not in self._settings.exclude]
        distinct = {row.key: row for row in reversed(rows)}
        made.pairs = [row.pair() for row in rows if distinct[row.key] is row]
        return made

    def groups(self, passage: Passage) -> Made:
        """The passage's groups, in `.groups`, the best first."""
        made = Made()
        rows = self._rows(passage, made)
        rng = Random(content_hash(self._seed, passage.text))
        reworder = Reworder(self._rewrites, self._seed, made.errors)
        made.groups = {
            "claims": [reworder.evened(group) for group in self._grouper.claims(rows, rng)],
            "challenge": [
                tuple(row.pair() for row in group) for group in self._grouper.challenge(rows, rng)
            ],
        }
        allowed = [row for row in rows if row.kind not in self._settings.exclude]
        for config, groups in made.groups.items():
            if not groups:
                made.missing[config] = why_no_group(config, allowed) if made.claims else "no_claim"
        return made

    def _rows(self, passage: Passage, made: Made) -> list[Row]:
        """Excluded kinds run too, so that `exclude` changes nothing about the other kinds' rows."""
        rows = list(self._offered(passage, made))
        if not self._settings.add_sentences:
            rows = [row for row in rows if not adds_a_sentence(row.offer.premise_edits)]
        first: dict[object, Row] = {}
        disputed = {r.key for r in rows if first.setdefault(r.key, r).label != r.label}
        made.refusals.update("labels_disagree" for row in rows if row.key in disputed)
        return [row for row in rows if row.key not in disputed]

    def _offered(self, passage: Passage, made: Made) -> Iterator[Row]:
        try:
            cuts = cut_claims(passage)
        except Exception as error:  # one odd passage must not end a long run
            made.errors["cutter"] = f"{type(error).__name__}: {error}"
            return
        made.claims = len(cuts.claims)
        made.refusals.update({f"cutter.{why}": count for why, count in cuts.refusals.items()})
        for name, kind in self._kinds.items():
            reading = Reading(passage, cuts.claims, self._strategies)
            rng = Random(content_hash(self._seed, passage.text, name))
            try:
                yield from [Row.of(name, offer) for offer in kind.propose(reading, rng)]
            except Exception as error:
                made.errors[name] = f"{type(error).__name__}: {error}"
            made.refusals.update({f"{name}.{why}": n for why, n in reading.refusals.items()})
