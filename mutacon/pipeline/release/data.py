"""Writes `default`, `disputed` and `balanced` from the scored shards."""

from collections import Counter
from pathlib import Path

from mutacon.core import schemas
from mutacon.core.terminal import progress_bar
from mutacon.pipeline.engine.encoding import total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.selection import JUDGED_WRONG, OVER_MAX_SHARE, Selection
from mutacon.pipeline.release.writer import REVIEW, ConfigWriter, ParquetSeries
from mutacon.pipeline.stages.shard import KEPT, Counts, Row, rejected

SCORE_BINS = 20


class ReleaseData:
    """Writes the rows, and counts them on the way."""

    def __init__(self, root: Path, selection: Selection) -> None:
        self._selection = selection
        settings = selection.settings
        pairs = schemas.PAIRS
        if settings.release.reviews:
            pairs = pairs.append(*schemas.strings(REVIEW))
        layout = {"default": pairs, "disputed": pairs, "balanced": schemas.BALANCED}
        self._configs = {
            config: ConfigWriter(root, config, schema, settings.source.carry)
            for config, schema in layout.items()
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

    def write(self, scored: Shards) -> dict[str, ConfigWriter]:
        ranked = scored.rows("rows", ["id", "strategy", "contradiction_score"])
        cutoffs = self._selection.share_cutoffs(ranked)
        with progress_bar("release", total(scored.counts, "rows"), " rows") as bar:
            for row in scored.rows("rows"):
                self._place_row(row, cutoffs.get(row["strategy"]))
                bar.update()
        for square in scored.rows("squares"):
            self._place_square(square)
        for series in self._rejects.values():
            series.finish_file()
        return self._configs

    def _place_row(self, row: Row, share_cutoff: float | None) -> None:
        self.score_histogram[min(int(row["contradiction_score"] * SCORE_BINS), SCORE_BINS - 1)] += 1
        drawn_from = "default" if self._selection.passes(row) else "disputed"
        self.counts.update(self._selection.judged(drawn_from, [row]))
        config = self._selection.config_of(row)
        if config is None:
            self._reject("rejects", row, JUDGED_WRONG)
        elif config == "disputed":
            self._keep(config, row)
        elif share_cutoff is not None and self._selection.share_rank(row) >= share_cutoff:
            self._reject("rejects", row, OVER_MAX_SHARE)
        else:
            row[REVIEW] = self._selection.review_mark(row)
            self._keep(config, row)
            self.promoted += row[REVIEW] == "promoted"
            self.rows_that_can_square += bool(row["can_square"])
            # A sentence's rows are adjacent, so counting needs no set of all ids.
            self.sentences_released += row["source_id"] != self._last_source_id
            self._last_source_id = row["source_id"]

    def _place_square(self, square: Row) -> None:
        rows = self._selection.balanced_rows(square)
        self.counts.update(self._selection.judged("balanced", rows))
        if fault := self._selection.square_fault(square, rows):
            self._reject("square_rejects", square, fault)
        else:
            for row in rows:
                self._keep("balanced", row)

    def _keep(self, config: str, row: Row) -> None:
        self._configs[config].write(row, self._selection.split_of(row))
        self.counts[config, row["strategy"], KEPT] += 1

    def _reject(self, table: str, row: Row, reason: str) -> None:
        self._rejects[table].write(rejected(row, reason))
        self.counts[table, row["strategy"], reason] += 1
