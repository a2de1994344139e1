"""How many rows of each strategy and kind got how far, and why the others were dropped."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from mutacon.core.config.run import RunSettings
from mutacon.core.terminal import print_table, say
from mutacon.pipeline.engine.encoding import reasons, total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.claim_data import ClaimData
from mutacon.pipeline.release.folder import CLAIM_CONFIGS
from mutacon.pipeline.stages.shard import EXCLUDED, PASSED_OVER, STRATEGY_ERROR, Counts
from mutacon.records import LABELS

STEPS = ("proposed", "candidates", "grammatical", "scored", "disputed", "released")
_KEPT_AS = {"mutate": "candidates", "filter": "grammatical", "score": "scored"}

Table = tuple[list[str], list[list[Any]]]


def describe_reasons(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {reason}" for reason, number in Counter(counts).most_common())


def stage_funnel(
    stages: Mapping[str, Shards], settings: RunSettings, release: Counts | None = None
) -> dict[str, Any]:
    """The funnel over the stages that have run; `release` counts the release's rows likewise."""
    counts = {name: stage.counts for name, stage in stages.items()}
    if release is not None:
        counts["release"] = release
    everything = sum(counts.values(), Counter())
    strategies = settings.enabled_strategies if settings.make.mutants else []
    return {
        "sentences": total(counts["source"], "rows"),
        "by_strategy": {name: _steps(counts, name) for name in strategies},
        "dropped": {stage: reasons(counts[stage], "rejects") for stage in counts},
        "dropped_by_strategy": {name: reasons(everything, "rejects", name) for name in strategies},
        "dropped_squares": reasons(everything, "square_rejects"),
    }


def claims_funnel(
    stages: Mapping[str, Shards], settings: RunSettings, release: Mapping[str, ClaimData]
) -> dict[str, Any]:
    """With no `release`, `by_kind` counts the rows that were made."""
    if not settings.make.claims or "mutate" not in stages:
        return {}
    made, passages = stages["mutate"].counts, total(stages["source"].counts, "passages")
    rows = {it: release[it].counts if release else made for it in CLAIM_CONFIGS}
    by_kind = {
        kind: {config: total(rows[config], config, kind) for config in CLAIM_CONFIGS}
        for kind in settings.claims.enabled_kinds
    }
    groups: dict[str, dict[str, Any]] = {
        config: {
            "made": total(made, config) // len(LABELS),
            "no_group": reasons(made, "passage_rejects", config),
        }
        for config in CLAIM_CONFIGS
    }
    for config, data in release.items():
        sizes = [each[config] for each in by_kind.values()]
        groups[config] |= {
            "released": sum(sizes) // len(LABELS),
            "dropped": dict(sorted(data.dropped_groups.items())),
            "passages": data.passages,
            "passage_coverage": round(data.passages / max(passages, 1), 4),
            "largest_share": round(max(sizes) / max(sum(sizes), 1), 4),
            "capped": data.is_capped,
        }
    passed_over = reasons(made, PASSED_OVER)
    return {"passages": passages, "by_kind": by_kind, "groups": groups, PASSED_OVER: passed_over}


def _steps(counts: Mapping[str, Counts], strategy: str) -> dict[str, int]:
    steps = {}
    if "mutate" in counts:
        dropped = reasons(counts["mutate"], "rejects", strategy)
        unused = sum(n for reason, n in dropped.items() if reason not in (EXCLUDED, STRATEGY_ERROR))
        steps["proposed"] = total(counts["mutate"], "rows", strategy) + unused
    for stage, step in _KEPT_AS.items():
        if stage in counts:
            steps[step] = total(counts[stage], "rows", strategy)
    if "release" in counts:
        steps["disputed"] = total(counts["release"], "disputed", strategy)
        steps["released"] = total(counts["release"], "default", strategy)
    return steps


def funnel_table(metrics: Mapping[str, Any]) -> Table:
    """A header, and a row for each strategy followed by the total."""
    by_strategy = metrics["by_strategy"]
    steps = [step for step in STEPS if all(step in row for row in by_strategy.values())]
    return _table("strategy", steps, by_strategy)


def kinds_table(metrics: Mapping[str, Any]) -> Table:
    return _table("kind", list(CLAIM_CONFIGS), metrics.get("by_kind", {}))


def _table(first: str, columns: list[str], counts: Mapping[str, Mapping[str, int]]) -> Table:
    rows = [[name, *(row[column] for column in columns)] for name, row in counts.items()]
    sums = [sum(row[column] for row in counts.values()) for column in columns]
    return [first, *columns], [*rows, ["all", *sums]]


def print_funnel(metrics: Mapping[str, Any]) -> None:
    header, rows = funnel_table(metrics)
    if metrics["by_strategy"] and len(header) > 1:
        print_table(f"Funnel of {metrics['sentences']:,} sentences", header, rows)
    dropped = {f"Dropped in {stage}": counts for stage, counts in metrics["dropped"].items()}
    _print_reasons(dropped | {"Squares dropped": metrics["dropped_squares"]})
    if "groups" in metrics:
        print_table(f"Claim pairs from {metrics['passages']:,} passages", *kinds_table(metrics))
    for config, found in metrics.get("groups", {}).items():
        _print_reasons({f"Passages with no {config} group": found["no_group"]})
        _print_reasons({f"Groups dropped from {config}": found.get("dropped", {})})


def _print_reasons(lines: Mapping[str, Mapping[str, int]]) -> None:
    for title, counts in lines.items():
        if counts:
            say(f"{title}: {describe_reasons(counts)}")
