"""The two audits: of a release, and of anyone's data."""

from operator import itemgetter
from pathlib import Path
from typing import Any

from mutacon.analysis.audit.data import load_data
from mutacon.analysis.audit.examples import MUTANT_DETECTION, NLI, Example
from mutacon.analysis.audit.measure import measure
from mutacon.analysis.audit.outputs import audit_folder, write_outputs
from mutacon.analysis.audit.settings import DataSettings
from mutacon.analysis.audit.splits import AuditSet, join_sources, sample_by_source
from mutacon.core.config.audit import AuditSettings
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.table import TableOptions
from mutacon.pipeline.release.folder import Release


def audit_release(
    release_dir: Path, folder: Path, settings: AuditSettings, common: CommonSettings
) -> dict[str, Any]:
    """Audit `balanced` and `default`, write the results into `folder` and return the metrics."""
    release, output = Release.open(release_dir), audit_folder(folder)
    sets = {
        "balanced": _balanced(release, settings.max_rows, common.seed),
        "default": _mutants_and_sources(release, settings.max_rows, common.seed),
    }
    findings = {name: measure(data, settings, common) for name, data in sets.items()}
    return write_outputs(output, findings)


def audit_data(
    data: DataSettings,
    options: TableOptions,
    folder: Path,
    settings: AuditSettings,
    common: CommonSettings,
) -> dict[str, Any]:
    output = audit_folder(folder)
    examples = load_data(data, options, settings, common.seed)
    return write_outputs(output, {"data": measure(examples, settings, common)})


def _balanced(release: Release, limit: int | None, seed: int) -> AuditSet:
    rows, total = _sample(release, "balanced", (*NLI.fields, "label"), limit, seed)
    examples = [
        Example(
            row["source_id"],
            row["id"],
            (row["premise"], row["hypothesis"]),
            row["label"],
            row["strategy"],
        )
        for row in rows
    ]
    return AuditSet(NLI.narrowed_to(examples), join_sources(examples), total)


def _mutants_and_sources(release: Release, limit: int | None, seed: int) -> AuditSet:
    """Each row as two lone sentences, so that chance is one half for every strategy."""
    rows, total = _sample(release, "default", ("text", "mutant"), limit and limit // 2, seed)
    examples = [
        Example(row["source_id"], row["id"], (row[column],), label, row["strategy"])
        for row in rows
        for column, label in (("text", "source"), ("mutant", "mutant"))
    ]
    return AuditSet(MUTANT_DETECTION, join_sources(examples), 2 * total)


def _sample(
    release: Release, config: str, columns: tuple[str, ...], limit: int | None, seed: int
) -> tuple[list[dict[str, Any]], int]:
    rows = release.rows(config, columns=[*columns, "id", "source_id", "strategy"])
    return sample_by_source(rows, itemgetter("source_id"), limit, seed)
