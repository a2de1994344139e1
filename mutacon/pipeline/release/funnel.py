"""How many rows of each strategy got how far, and why the others were dropped."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from mutacon.core.terminal import print_table, say
from mutacon.pipeline.engine.encoding import Counts, total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.stages.mutate import EXCLUDED, STRATEGY_ERROR

STEPS = ("proposed", "candidates", "grammatical", "scored", "disputed", "released")
_KEPT_AS = {"mutate": "candidates", "filter": "grammatical", "score": "scored"}


def reasons(counts: Counts, table: str, strategy: str | None = None) -> dict[str, int]:
    found: Counter[str] = Counter()
    for (its_table, its_strategy, reason), number in counts.items():
        if its_table == table and strategy in (None, its_strategy):
            found[reason] += number
    return dict(sorted(found.items()))


def describe_reasons(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {reason}" for reason, number in Counter(counts).most_common())


def stage_funnel(
    stages: Mapping[str, Shards], strategies: Sequence[str], release: Counts | None = None
) -> dict[str, Any]:
    """The funnel over the stages that have run; `release` counts the release's rows likewise."""
    counts = {name: stage.counts for name, stage in stages.items()}
    if release is not None:
        counts["release"] = release
    everything = sum(counts.values(), Counter())
    return {
        "sentences": total(counts["source"], "rows"),
        "by_strategy": {name: _steps(counts, name) for name in strategies},
        "dropped": {stage: reasons(counts[stage], "rejects") for stage in counts},
        "dropped_by_strategy": {name: reasons(everything, "rejects", name) for name in strategies},
        "dropped_squares": reasons(everything, "square_rejects"),
    }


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


def funnel_table(metrics: Mapping[str, Any]) -> tuple[list[str], list[list[Any]]]:
    """A header, and a row for each strategy followed by the total."""
    by_strategy = metrics["by_strategy"]
    steps = [step for step in STEPS if all(step in row for row in by_strategy.values())]
    rows = [[name, *(row[step] for step in steps)] for name, row in by_strategy.items()]
    sums = [sum(row[step] for row in by_strategy.values()) for step in steps]
    return ["strategy", *steps], [*rows, ["all", *sums]]


def print_funnel(metrics: Mapping[str, Any]) -> None:
    header, rows = funnel_table(metrics)
    if len(header) > 1:
        print_table(f"Funnel of {metrics['sentences']:,} sentences", header, rows)
    dropped = {f"Dropped in {stage}": counts for stage, counts in metrics["dropped"].items()}
    for title, counts in (dropped | {"Squares dropped": metrics["dropped_squares"]}).items():
        if counts:
            say(f"{title}: {describe_reasons(counts)}")
