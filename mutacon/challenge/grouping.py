"""Picks groups of three rows, one under each label."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from mutacon.challenge.rewording import Reworder
from mutacon.challenge.rows import Group, Row
from mutacon.core.hashing import unit_hash
from mutacon.records import LABELS


def claims_groups(rows: Sequence[Row], reworder: Reworder, seed: int) -> list[Group]:
    by_sentence = defaultdict(list)
    for row in rows:
        if not row.offer.premise_edits:
            by_sentence[row.sentence_number].append(row)
    return [group for rows in by_sentence.values() if (group := _pick(rows, seed))]


def challenge_groups(rows: Sequence[Row], reworder: Reworder, seed: int) -> list[Group]:
    by_claim = defaultdict(list)
    for row in rows:
        by_claim[row.offer.hypothesis].append(row)
    return [group for rows in by_claim.values() if (group := _pick(rows, seed))]


def _pick(rows: Sequence[Row], seed: int) -> Group:
    picked = {row.label: row for row in sorted(rows, key=lambda row: unit_hash(seed, row.key))}
    return tuple(picked[label].pair() for label in LABELS) if len(picked) == 3 else ()
