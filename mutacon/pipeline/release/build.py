"""Builds a release beside the current one, then swaps the two."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mutacon.core.config.run import RunSettings
from mutacon.core.files import write_json, write_text
from mutacon.core.stats import Estimate, wilson_interval
from mutacon.core.tables.sheets import write_sheet
from mutacon.pipeline.engine.encoding import total
from mutacon.pipeline.engine.store import WORK_FOLDER, Shards
from mutacon.pipeline.release.card import render_card
from mutacon.pipeline.release.claim_data import ClaimData
from mutacon.pipeline.release.data import SCORE_BINS, ReleaseData
from mutacon.pipeline.release.exports import write_exports
from mutacon.pipeline.release.folder import CARD, CLAIM_CONFIGS, CONFIGS, MANIFEST, Release
from mutacon.pipeline.release.funnel import claims_funnel, funnel_table, stage_funnel
from mutacon.pipeline.release.licence import has_licence_file, write_licence
from mutacon.pipeline.release.manifest import describe_release, file_hashes
from mutacon.pipeline.release.replacing import keep_edits, release_folder
from mutacon.pipeline.release.selection import INVALID, JUDGED, VALID, Selection
from mutacon.pipeline.release.shortfalls import check_not_empty
from mutacon.pipeline.stages.shard import Counts
from mutacon.pipeline.stages.squares import ROWS_PER_SQUARE

_METRICS = "metrics.json"


def build_release(
    stages: Mapping[str, Shards], settings: RunSettings, verdicts: Mapping[str, bool]
) -> dict[str, Any]:
    """Returns the release's metrics. On any error the previous release stays as it is."""
    folder = release_folder(settings.output_dir, with_licence=has_licence_file(settings))
    selection = Selection(settings, verdicts)
    with folder.draft(beside=settings.output_dir / WORK_FOLDER) as draft:
        data = ReleaseData(draft, selection)
        wanted = CLAIM_CONFIGS if settings.make.claims else ()
        claims = {config: ClaimData(draft, config, selection) for config in wanted}
        writers = data.write(stages["score"])
        writers |= {config: each.write(stages["mutate"]) for config, each in claims.items()}
        listing = {config: splits for config, it in writers.items() if (splits := it.finish())}
        counts = sum((each.counts for each in claims.values()), data.counts)
        funnel = stage_funnel(stages, settings, counts) | claims_funnel(stages, settings, claims)
        metrics = _headline(data, counts, funnel) | funnel | _review_figures(counts)
        check_not_empty(metrics, settings)
        release = Release(draft, describe_release(settings, stages, listing))
        write_exports(release, settings.release.exports)
        write_json(draft / _METRICS, metrics)
        _write_plot_data(draft / "plots", metrics, data.score_histogram)
        write_licence(draft, settings)
        write_text(draft / CARD, render_card(release, metrics, settings.release.notes))
        write_json(draft / MANIFEST, release.manifest | {"files": file_hashes(draft)})
        keep_edits(folder.path, draft)
    return metrics


def read_metrics(release_dir: Path) -> dict[str, Any]:
    return dict(json.loads((release_dir / _METRICS).read_bytes()))


def _headline(data: ReleaseData, counts: Counts, funnel: Mapping[str, Any]) -> dict[str, Any]:
    rows = total(counts, "default")
    largest = max((steps["released"] for steps in funnel["by_strategy"].values()), default=0)
    return {
        "rows": rows,
        **{f"{config}_rows": total(counts, config) for config in CONFIGS if config != "default"},
        "promoted_rows": data.promoted,
        "squares": total(counts, "balanced") // ROWS_PER_SQUARE,
        "sentences_released": data.sentences_released,
        "rows_per_sentence": round(rows / funnel["sentences"], 4),
        "sentence_coverage": round(data.sentences_released / funnel["sentences"], 4),
        "largest_share": round(largest / max(rows, 1), 4),
        "square_ready_share": round(data.rows_that_can_square / max(rows, 1), 4),
    }


def _review_figures(counts: Counts) -> dict[str, Any]:
    """The valid share of each config's judged rows, before the verdicts moved any."""
    figures = {}
    for config in CONFIGS:
        valid = counts[JUDGED, config, VALID]
        if rows := valid + counts[JUDGED, config, INVALID]:
            figures[config] = Estimate(valid / rows, *wilson_interval(valid, rows), rows).as_dict()
    return {"review": figures} if figures else {}


def _write_plot_data(folder: Path, metrics: Mapping[str, Any], histogram: list[int]) -> None:
    header, rows = funnel_table(metrics)
    funnel = [dict(zip(header, row, strict=True)) for row in rows[:-1]]
    # DVC plots this file by these two columns, so with no strategy the kinds stand in.
    kinds = metrics.get("by_kind", {}).items()
    funnel = funnel or [{"strategy": kind, "released": sum(n.values())} for kind, n in kinds]
    write_sheet(folder / "release_funnel.csv", header, funnel, bom=False)
    kept = (
        {"threshold": index / SCORE_BINS, "rows": sum(histogram[index:])}
        for index in range(SCORE_BINS)
    )
    write_sheet(folder / "release_scores.csv", ["threshold", "rows"], kept, bom=False)
