"""Writes `claims` or `challenge` from the mutate stage's groups, which stay whole."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mutacon.core import schemas
from mutacon.core.hashing import content_hash, unit_hash
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.kind_cap import Mix, quotas
from mutacon.pipeline.release.selection import JUDGED_WRONG, OVER_MAX_SHARE, Selection
from mutacon.pipeline.release.writer import ConfigWriter, ParquetSeries
from mutacon.pipeline.sources.paragraphs import PROVENANCE
from mutacon.pipeline.stages.shard import KEPT, Counts, Row, rejected
from mutacon.records import LABELS

# A group's fate is kept as its place in this list, since there may be millions.
_FATES = (KEPT, JUDGED_WRONG, "duplicate", OVER_MAX_SHARE)
_KEPT, _WRONG, _DUPLICATE, _OVER = range(len(_FATES))
_TO_DECIDE = ["premise", "hypothesis", "kind", "id", "group_id", "order"]


class ClaimData:
    def __init__(self, root: Path, config: str, selection: Selection) -> None:
        self._root = root
        self._config = config
        self._selection = selection
        self.counts: Counts = Counter()
        self.dropped_groups: Counter[str] = Counter()
        self.passages = 0
        self.is_capped = False

    def write(self, mutated: Shards) -> ConfigWriter:
        fates = self._fates(mutated)
        rows = ConfigWriter(self._root, self._config, schemas.CLAIMS, self._carried(mutated))
        rejects = ParquetSeries(self._root, f"{self._config}/rejects/part", schemas.CLAIM_REJECTS)
        last_passage = None
        for group, fate in zip(self._groups(mutated), fates, strict=True):
            if fate != _KEPT:
                self.dropped_groups[_FATES[fate]] += 1
                for row in group:
                    rejects.write(rejected(row, _FATES[fate]))
                continue
            self.passages += group[0]["source_id"] != last_passage
            last_passage = group[0]["source_id"]
            for row in group:
                rows.write(row, self._selection.split_of(row))
                self.counts[self._config, row["kind"], KEPT] += 1
        rejects.finish_file()
        return rows

    def _groups(
        self, mutated: Shards, columns: Sequence[str] | None = None
    ) -> Iterator[tuple[Row, ...]]:
        return zip(*[mutated.rows(self._config, columns)] * len(LABELS), strict=True)

    def _carried(self, mutated: Shards) -> list[str]:
        """All passages of a source carry the same columns."""
        first: Row = next(mutated.rows(self._config, ["carried"]), {"carried": []})
        present = [name for name in PROVENANCE if name in dict(first["carried"] or ())]
        return list(dict.fromkeys([*self._selection.settings.source.carry, *present]))

    def _fates(self, mutated: Shards) -> NDArray[np.uint8]:
        """By rank, so that the order of the input decides nothing."""
        settings = self._selection.settings
        mixes: dict[Mix, int] = {}
        ranks, mix_numbers, pairs, wrong = array("d"), array("I"), array("Q"), array("B")
        for group in self._groups(mutated, _TO_DECIDE):
            mix = Mix(tuple(sorted(row["kind"] for row in group)), group[0]["order"] == 0)
            mix_numbers.append(mixes.setdefault(mix, len(mixes)))
            ranks.append(unit_hash(settings.seed, "share", group[0]["group_id"]))
            pairs.extend(int(content_hash(r["premise"], r["hypothesis"])[:16], 16) for r in group)
            wrong.append(_WRONG if self._is_judged_wrong(group) else _KEPT)
        fates = np.array(wrong, dtype=np.uint8)
        ranked = np.argsort(ranks, kind="stable")
        # Two passages that differ in one value can be edited into the same one.
        pairs_by_rank = np.asarray(pairs).reshape(-1, len(LABELS))[ranked]
        firsts = np.unique(pairs_by_rank, return_index=True)[1] // len(LABELS)
        repeats = np.bincount(firsts, minlength=len(ranked)) < len(LABELS)
        fates[ranked[repeats & (fates[ranked] == _KEPT)]] = _DUPLICATE
        if settings.claims.max_share is not None:
            ranked = ranked[fates[ranked] == _KEPT]
            numbers = np.asarray(mix_numbers)[ranked]
            members = {mix: ranked[numbers == number] for mix, number in mixes.items()}
            kept = quotas({mix: len(it) for mix, it in members.items()}, settings.claims.max_share)
            self.is_capped = kept is not None
            for mix, quota in (kept or {}).items():
                fates[members[mix][quota:]] = _OVER
        return fates

    def _is_judged_wrong(self, group: Sequence[Row]) -> bool:
        self.counts.update(self._selection.judged(self._config, group))
        return any(self._selection.verdicts.get(row["id"]) is False for row in group)
