"""Writes the data files of a release from the scored shards."""

from collections import Counter
from pathlib import Path
from typing import Any

import pyarrow as pa

from mutacon.core import schemas
from mutacon.core.terminal import progress_bar
from mutacon.pipeline.engine.encoding import KEPT, Counts, total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.folder import CONFIGS, SPLITS
from mutacon.pipeline.release.selection import JUDGED_WRONG, Selection
from mutacon.pipeline.release.writer import ParquetSeries
from mutacon.pipeline.stages.shard import Row, rejected

SCORE_BINS = 20
_REVIEW = "review"
_TAKEN_NAMES = {*schemas.PAIRS.names, *schemas.BALANCED.names, _REVIEW, "split"}


class ReleaseData:
    """Writes the rows, and counts them on the way."""

    def __init__(self, root: Path, selection: Selection) -> None:
        self._selection = selection
        settings = selection.settings
        self._carried = {
            name: f"carried_{name}" if name in _TAKEN_NAMES else name
            for name in settings.source.carry
        }
        review = [_REVIEW] if settings.release.reviews else []
        pairs = _with_text_columns(schemas.PAIRS, [*review, *self._carried.values()])
        balanced = _with_text_columns(schemas.BALANCED, list(self._carried.values()))
        self._splits = {
            (config, split): ParquetSeries(
                root, f"data/{config}/{split}", balanced if config == "balanced" else pairs
            )
            for config in CONFIGS
            for split in SPLITS
        }
        self._rejects = {
            "rejects": ParquetSeries(root, "rejects/part", schemas.CANDIDATE_REJECTS),
            "square_rejects": ParquetSeries(root, "squares/rejects/part", schemas.SQUARE_REJECTS),
        }
        self.counts: Counts = Counter()
        self.score_histogram = [0] * SCORE_BINS
        self.sentences_released = 0
        self.rows_that_can_square = 0
        self.promoted = 0
        self._last_source_id = ""

    def write(self, scored: Shards) -> None:
        ranked = scored.rows("rows", ["id", "strategy", "contradiction_score"])
        cutoffs = self._selection.share_cutoffs(ranked)
        with progress_bar("release", total(scored.counts, "rows"), " rows") as bar:
            for row in scored.rows("rows"):
                self._place_row(row, cutoffs.get(row["strategy"]))
                bar.update()
        for square in scored.rows("squares"):
            self._place_square(square)
        for series in (*self._splits.values(), *self._rejects.values()):
            series.finish_file()

    def listing(self) -> dict[str, dict[str, Any]]:
        """Rows and files by config and split, without the empty ones."""
        listing: dict[str, dict[str, Any]] = {}
        for (config, split), series in self._splits.items():
            if series.rows:
                listing.setdefault(config, {})[split] = {"rows": series.rows, "files": series.files}
        return listing

    def _place_row(self, row: Row, share_cutoff: float | None) -> None:
        self.score_histogram[min(int(row["contradiction_score"] * SCORE_BINS), SCORE_BINS - 1)] += 1
        config = self._selection.config_of(row)
        if config is None:
            self._reject("rejects", row, JUDGED_WRONG)
        elif config == "disputed":
            self._keep(config, row)
        elif share_cutoff is not None and self._selection.share_rank(row) >= share_cutoff:
            self._reject("rejects", row, "over_max_share")
        else:
            row[_REVIEW] = self._selection.review_mark(row)
            self._keep(config, row)
            self.promoted += row[_REVIEW] == "promoted"
            self.rows_that_can_square += bool(row["can_square"])
            # A sentence's rows are adjacent, so counting needs no set of all ids.
            self.sentences_released += row["source_id"] != self._last_source_id
            self._last_source_id = row["source_id"]

    def _place_square(self, square: Row) -> None:
        rows = self._selection.balanced_rows(square)
        if fault := self._selection.square_fault(square, rows):
            self._reject("square_rejects", square, fault)
        else:
            for row in rows:
                self._keep("balanced", row)

    def _keep(self, config: str, row: Row) -> None:
        for name, value in row["carried"] or ():
            if name in self._carried:
                row[self._carried[name]] = value
        self._splits[config, self._selection.split_of(row)].write(row)
        self.counts[config, row["strategy"], KEPT] += 1

    def _reject(self, table: str, row: Row, reason: str) -> None:
        self._rejects[table].write(rejected(row, reason))
        self.counts[table, row["strategy"], reason] += 1


def _with_text_columns(schema: pa.Schema, names: list[str]) -> pa.Schema:
    return pa.schema([*schema, *(pa.field(name, pa.string()) for name in names)])
