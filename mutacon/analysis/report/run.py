"""Gathers what a pipeline run left: the release, the stages' rejects and the audit."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from mutacon.analysis.report.content import Audit, Content, batches
from mutacon.analysis.report.groups import release_groups
from mutacon.analysis.report.page import write_page
from mutacon.core.config.report import ReportSettings
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import CONFIGS, Release

_REJECTING_STAGES = ("mutate", "filter", "score", "release")


def write_run_report(output_dir: Path, settings: ReportSettings, seed: int) -> Path:
    path = output_dir / "report.html"
    write_release_report(path, Release.open(output_dir / "release"), settings, seed)
    return path


def write_release_report(
    path: Path, release: Release, settings: ReportSettings, seed: int
) -> dict[str, int]:
    """Returns how many pairs there are, and how many of them the page shows."""
    groups = release_groups(release, settings.table_rows, seed)
    sample = write_page(path, replace(release_content(release), groups=groups), settings, seed)
    return {
        "pairs": sample.total + (groups.total if groups else 0),
        "shown": len(sample.rows) + (groups.rows if groups else 0),
    }


def release_content(release: Release) -> Content:
    """The release, with the rejects and the audit beside it if their counts show them to be its."""
    run_dir = release.path.resolve().parent
    released, disputed = release.files("default"), release.files("disputed")
    funnel = _read_metrics(release.path)
    dropped = funnel["dropped"] if funnel else {}
    rejects, notes = [], []
    for stage in _REJECTING_STAGES:
        folder = release.path if stage == "release" else run_dir / stage
        paths = sorted((folder / "rejects").glob("*.parquet"))
        if sum(map(len, batches(paths, ["reason"]))) == sum(dropped.get(stage, {}).values()):
            rejects += paths
        else:
            notes.append(
                f"The table lacks the rejects of {stage}: this release's are not beside it."
            )
    return Content(
        title="Release report",
        threshold=release.manifest["config"]["release"]["threshold"],
        scored=[*released, *disputed],
        pairs={"released": released, "disputed": disputed, "rejected": rejects},
        facts=release_facts(release),
        funnel=funnel,
        audit=_read_audit(run_dir / "audit", release),
        notes=notes,
    )


def release_facts(release: Release) -> dict[str, str]:
    source, models = release.manifest.get("source", {}), release.manifest["models"]
    facts = {
        "Source": source.get("name"),
        "Licence": source.get("licence"),
        "Credit": source.get("credit"),
        "Scorer": models.get("nli", {}).get("checkpoint"),
        "Grammar filter": models.get("grammar", {}).get("checkpoint"),
    }
    return {name: value for name, value in facts.items() if value}


def _read_metrics(folder: Path) -> dict[str, Any] | None:
    path = folder / "metrics.json"
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise MutaConError(f"{path} is damaged. Build or fetch it again.") from error


def _read_audit(folder: Path, release: Release) -> Audit | None:
    metrics = _read_metrics(folder) or {}
    # The audit takes each default row as two lone sentences.
    sizes = {config: release.count(config) * (1 + (config == "default")) for config in CONFIGS}
    if not metrics or any(sizes.get(it) != found["total_rows"] for it, found in metrics.items()):
        return None
    plots = {
        path.relative_to(folder).with_suffix("").as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*.png"))
    }
    accuracies = [["Rows", "Model", "Accuracy", "95% interval"]]
    notes, giveaways = [], {}
    for config, found in metrics.items():
        if found["status"] != "ok":
            notes.append(f"{config}: {found['message']}")
        elif found["sampled"]:
            notes.append(
                f"{config}: measured on {found['rows']:,} of {found['total_rows']:,} rows."
            )
        for label, words in found.get("giveaways", {}).items():
            giveaways[f"{config}, {label}"] = words
        for model, each in found.get("accuracy", {}).items():
            interval = f"{each['low']:.1%} to {each['high']:.1%}"
            accuracies.append([config, model.replace("_", " "), f"{each['value']:.1%}", interval])
    return Audit(plots, notes, accuracies, giveaways)
