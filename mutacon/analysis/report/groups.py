"""Chooses the groups of claims that the page shows, and marks their evidence and edits."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from mutacon.analysis.report.content import Groups
from mutacon.analysis.report.highlight import marked_claim, marked_passage
from mutacon.analysis.report.sample import share_out
from mutacon.core.sampling import lowest_whole_groups
from mutacon.pipeline.release.folder import CLAIM_CONFIGS, Release
from mutacon.records import LABELS, NOT_ENTAILMENT, Pair

# What each model said of a row, and whether that was wrong.
Answers = Sequence[tuple[str, bool]]
Marks = Mapping[str, Mapping[str, Any]]

_LABEL_ORDER = (*LABELS, NOT_ENTAILMENT)
# A user's file may hold whole articles, and the page must still open.
_CHARACTERS_PER_ROW = 2000


def release_groups(release: Release, size: int, seed: int) -> Groups | None:
    """At most `size` rows, from both configs alike."""
    counts = {config: release.count(config) for config in CLAIM_CONFIGS}
    shown: list[dict[str, Any]] = []
    for config, share in sorted(share_out(size, counts).items(), reverse=True):
        rows = _sample(release.pairs(config), share, seed)
        marks = read_marks(release, config, {row.id for row in rows})
        shown += _groups(rows, marks, {})
    return Groups(shown, sum(counts.values())) if any(counts.values()) else None


def tested_groups(
    rows: Sequence[tuple[Pair, Answers]], release: Release | None, size: int, seed: int
) -> Groups:
    """At most `size` rows: as many groups with a mistake as without, and those first."""
    missed = {_name(row) for row, answers in rows if any(map(itemgetter(1), answers))}
    characters = sum(len(row.premise) + len(row.hypothesis) for row, _ in rows) / len(rows)
    size = max(1, min(size, int(size * _CHARACTERS_PER_ROW / characters)))
    shares = share_out(size, Counter(_name(row) in missed for row, _ in rows))
    chosen = []
    for has_mistake in sorted(shares, reverse=True):
        alike = (row for row, _ in rows if (_name(row) in missed) == has_mistake)
        chosen += _sample(alike, shares[has_mistake], seed)
    marks = read_marks(release, rows[0][0].config, {row.id for row in chosen})
    return Groups(list(_groups(chosen, marks, {row.id: said for row, said in rows})), len(rows))


def read_marks(release: Release | None, config: str | None, ids: Collection[str]) -> Marks:
    """The `evidence` and `premise_edits` of those rows, where their config has any."""
    if release is None or config not in CLAIM_CONFIGS:
        return {}
    rows = release.rows(config, columns=["id", "evidence", "premise_edits"])
    return {
        row["id"]: {"evidence": row["evidence"], "edits": row["premise_edits"]}
        for row in rows
        if row["id"] in ids
    }


def _name(row: Pair) -> str:
    return row.group_id or row.id


def _sample(rows: Iterable[Pair], size: int, seed: int) -> list[Pair]:
    def rank(row: Pair) -> int:
        return zlib.crc32(f"{seed}:{_name(row)}".encode())

    chosen, _ = lowest_whole_groups(rows, size, rank)
    return sorted(chosen, key=lambda row: (rank(row), _name(row), _LABEL_ORDER.index(row.label)))


def _groups(
    rows: Sequence[Pair], marks: Marks, answers: Mapping[str, Answers]
) -> Iterator[dict[str, Any]]:
    """The side that a group's rows share stands once, and the other with each row."""
    for _, members in groupby(rows, _name):
        group = list(members)
        first = group[0]
        shared: dict[str, Any] = {}
        if first.config != "challenge" and all(row.premise == first.premise for row in group):
            spans = [span for row in group for span in marks.get(row.id, {}).get("evidence") or ()]
            shared["passage"] = marked_passage(first.premise, spans)
        elif all(row.hypothesis == first.hypothesis for row in group):
            shared["claim"] = [(first.hypothesis, "")]
        cards = [_card(row, shared, marks, answers) for row in group]
        yield {"config": first.config, "document": first.document, **shared, "rows": cards}


def _card(
    row: Pair, shared: Collection[str], marks: Marks, answers: Mapping[str, Answers]
) -> dict[str, Any]:
    card: dict[str, Any] = {
        "label": row.label,
        "kind": row.kind,
        "why": row.why,
        "answers": answers.get(row.id),
    }
    if "passage" not in shared:
        card["passage"] = marked_passage(row.premise, **marks.get(row.id, {}))
    if "claim" not in shared:
        spans = marks.get(row.id, {}).get("evidence") or ()
        evidence = " ".join(row.premise[span["start"] : span["end"]] for span in spans)
        card["claim"] = marked_claim(row.hypothesis, evidence or row.premise)
    return {key: value for key, value in card.items() if value}
