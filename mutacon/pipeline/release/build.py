"""Builds a release beside the current one, then swaps the two."""

import re
import shutil
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mutacon.core.config.run import RunSettings
from mutacon.core.files import write_json, write_text
from mutacon.core.folders import OutputFolder
from mutacon.core.tables.sheets import write_sheet
from mutacon.errors import MutaConError
from mutacon.pipeline.engine.encoding import total
from mutacon.pipeline.engine.store import WORK_FOLDER, Shards
from mutacon.pipeline.release.card import render_card
from mutacon.pipeline.release.data import SCORE_BINS, ReleaseData
from mutacon.pipeline.release.exports import write_exports
from mutacon.pipeline.release.folder import MANIFEST, Release
from mutacon.pipeline.release.funnel import describe_reasons, funnel_table, stage_funnel
from mutacon.pipeline.release.manifest import describe_release, file_hashes
from mutacon.pipeline.release.selection import Selection
from mutacon.pipeline.stages.squares import ROWS_PER_SQUARE

_SPLIT = "(default|disputed|balanced)/(train|validation|test)"
_HASHED = r"-\d{5}-[0-9a-f]{12}\.parquet"
_SIGNATURE = rf"data/{_SPLIT}{_HASHED}|plots/release_(funnel|scores)\.csv"
_OURS = (
    rf"{_SIGNATURE}|(squares/)?rejects/part{_HASHED}|exports/{_SPLIT}\.(jsonl|csv)"
    r"|README\.md|manifest\.json|metrics\.json"
)


def release_folder(output_dir: Path) -> OutputFolder:
    return OutputFolder(output_dir / "release", re.compile(_OURS), re.compile(_SIGNATURE))


def build_release(
    stages: Mapping[str, Shards], settings: RunSettings, verdicts: Mapping[str, bool]
) -> dict[str, Any]:
    """Returns the release's metrics. On any error the previous release stays as it is."""
    draft = settings.output_dir / WORK_FOLDER / "release"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        data = ReleaseData(draft, Selection(settings, verdicts))
        data.write(stages["score"])
        funnel = stage_funnel(stages, settings.enabled_strategies, data.counts)
        if not total(data.counts, "default"):
            raise _empty_error(funnel, settings)
        metrics = _headline(data, funnel) | funnel
        release = Release(draft, describe_release(settings, stages["source"], data.listing()))
        write_exports(release, settings.release.exports)
        write_json(draft / "metrics.json", metrics)
        _write_plot_data(draft / "plots", metrics, data.score_histogram)
        write_text(draft / "README.md", render_card(release, metrics))
        write_json(draft / MANIFEST, release.manifest | {"files": file_hashes(draft)})
        release_folder(settings.output_dir).replace_with(draft)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return metrics


def _headline(data: ReleaseData, funnel: Mapping[str, Any]) -> dict[str, Any]:
    rows, balanced = total(data.counts, "default"), total(data.counts, "balanced")
    largest = max(steps["released"] for steps in funnel["by_strategy"].values())
    return {
        "rows": rows,
        "disputed_rows": total(data.counts, "disputed"),
        "balanced_rows": balanced,
        "promoted_rows": data.promoted,
        "squares": balanced // ROWS_PER_SQUARE,
        "sentences_released": data.sentences_released,
        "rows_per_sentence": round(rows / funnel["sentences"], 4),
        "sentence_coverage": round(data.sentences_released / funnel["sentences"], 4),
        "largest_share": round(largest / rows, 4),
        "square_ready_share": round(data.rows_that_can_square / rows, 4),
    }


def _write_plot_data(folder: Path, metrics: Mapping[str, Any], histogram: list[int]) -> None:
    header, rows = funnel_table(metrics)
    funnel = (dict(zip(header, row, strict=True)) for row in rows[:-1])
    write_sheet(folder / "release_funnel.csv", header, funnel, bom=False)
    kept = (
        {"threshold": index / SCORE_BINS, "rows": sum(histogram[index:])}
        for index in range(SCORE_BINS)
    )
    write_sheet(folder / "release_scores.csv", ["threshold", "rows"], kept, bom=False)


def _empty_error(funnel: Mapping[str, Any], settings: RunSettings) -> MutaConError:
    fates: Counter[str] = Counter()
    for stage, reasons in funnel["dropped"].items():
        if stage != "source":
            fates.update({f"{reason} in {stage}": number for reason, number in reasons.items()})
    if disputed := sum(steps["disputed"] for steps in funnel["by_strategy"].values()):
        fates[f"below release.threshold={settings.release.threshold}"] = disputed
    where = describe_reasons(fates) or "no strategy found a safe edit in any of them"
    return MutaConError(
        f"No row reached the release, so none was written. From {funnel['sentences']:,} "
        f"sentences: {where}. Add sentences or lower a threshold; dropped rows are in "
        f"{settings.output_dir / '<stage>' / 'rejects'}."
    )
