"""The two audits: of a release, and of anyone's data."""

from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from mutacon.analysis.audit.data import load_data
from mutacon.analysis.audit.examples import MUTANT_DETECTION, NLI, AuditRow
from mutacon.analysis.audit.measure import measure
from mutacon.analysis.audit.outputs import audit_folder, write_outputs
from mutacon.analysis.audit.settings import DataSettings
from mutacon.analysis.audit.splits import AuditSet, join_sources, sample_by_source
from mutacon.core.config.audit import AuditSettings
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.table import TableOptions
from mutacon.pipeline.release.folder import CLAIM_CONFIGS, Release


def audit_release(
    release_dir: Path, folder: Path, settings: AuditSettings, common: CommonSettings
) -> dict[str, Any]:
    """Audit each config with labels, write the results into `folder` and return the metrics."""
    release, output = Release.open(release_dir), audit_folder(folder)
    sets = {}
    if release.count("default") or not any(map(release.count, CLAIM_CONFIGS)):
        sets["balanced"] = _pairs(release, "balanced", settings.max_rows, common.seed)
        sets["default"] = _mutants_and_sources(release, settings.max_rows, common.seed)
    limit = min(filter(None, (settings.max_rows, settings.max_claim_rows)), default=None)
    for config in filter(release.count, CLAIM_CONFIGS):
        sets[config] = _pairs(release, config, limit, common.seed)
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


def _pairs(release: Release, config: str, limit: int | None, seed: int) -> AuditSet:
    pairs, total = sample_by_source(release.pairs(config), attrgetter("source_id"), limit, seed)
    examples = [
        AuditRow(it.source_id, it.id, (it.premise, it.hypothesis), str(it.label), it.kind)
        for it in pairs
    ]
    task = replace(NLI.narrowed_to(examples), context_varies=config == "challenge")
    return AuditSet(task, join_sources(examples), total)


def _mutants_and_sources(release: Release, limit: int | None, seed: int) -> AuditSet:
    """Each row as two lone sentences, so that chance is one half for every strategy."""
    rows = release.pairs("default")
    pairs, total = sample_by_source(rows, attrgetter("source_id"), limit and limit // 2, seed)
    examples = [
        AuditRow(pair.source_id, pair.id, (sentence,), label, pair.kind)
        for pair in pairs
        for sentence, label in ((pair.premise, "source"), (pair.hypothesis, "mutant"))
    ]
    return AuditSet(MUTANT_DETECTION, join_sources(examples), 2 * total)
