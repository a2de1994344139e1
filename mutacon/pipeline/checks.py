"""Signs that a run should stop, or that its user should know."""

from pathlib import Path

from mutacon.core.config.run import RunSettings
from mutacon.core.config.source import FileSource
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.pipeline.engine.encoding import Counts, total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.funnel import describe_reasons, reasons
from mutacon.pipeline.stages.mutate import REWRITE_ERROR, STRATEGY_ERROR

# The user asked for these, so they say nothing about the input.
_CHOSEN_DROPS = ("over_limit",)
# Fewer sentences than this say little about the rest of the source.
_SENTENCES_TO_JUDGE_EARLY = 100


def check_output_is_no_source(settings: RunSettings) -> None:
    if not isinstance(settings.source, FileSource):
        return
    source, output = settings.source.path, settings.output_dir
    if source.is_dir() and output.resolve().is_relative_to(source.resolve()):
        raise MutaConError(
            f"output_dir={output} lies in source.path={source}, so the next run would read this "
            f"one's output. Choose another output_dir, or a pattern such as '{source}/*.txt'."
        )


def check_source(counts: Counts, folder: Path | None) -> None:
    kept = total(counts, "rows")
    dropped = {r: n for r, n in reasons(counts, "rejects").items() if r not in _CHOSEN_DROPS}
    usable = kept + total(counts, "rejects") - sum(dropped.values())
    why = f"{describe_reasons(dropped)}." + (f" See {folder / 'rejects'}." if folder else "")
    if not kept and not dropped:
        raise MutaConError("The source is empty. Point source.path or source.column at sentences.")
    if not kept:
        raise MutaConError(f"The source has no usable sentence: {why} Check the text and column.")
    if sum(dropped.values()) > usable:
        warn(f"Most of the source was dropped: {why}")


def check_strategy_errors(mutated: Shards, source: Shards, settings: RunSettings) -> None:
    """Stop if a strategy raises on most of the sentences that have been mutated so far."""
    sentences = sum(source.shards[shard]["rows"] for shard in mutated.shards)
    if sentences < _SENTENCES_TO_JUDGE_EARLY and len(mutated.shards) < len(source.shards):
        return
    for strategy in settings.enabled_strategies:
        errors = total(mutated.counts, "rejects", strategy, STRATEGY_ERROR)
        if errors > max(1, settings.max_error_share * sentences):
            raise MutaConError(
                f"The strategy {strategy} raised on {errors} of {sentences} sentences, "
                f"{_first_error(mutated, 'rejects', STRATEGY_ERROR, strategy)}\n"
                f"Fix it, or leave it out with 'exclude=[{strategy}]'."
            )


def report_rule_errors(mutated: Shards) -> None:
    for (table, strategy, reason), errors in sorted(mutated.counts.items()):
        if reason in (STRATEGY_ERROR, REWRITE_ERROR):
            culprit = strategy if reason == STRATEGY_ERROR else f"Rewriting {strategy}'s rows"
            warn(
                f"{culprit} raised on {errors} sentence(s), rejected as {reason}, "
                f"{_first_error(mutated, table, reason, strategy)}"
            )


def _first_error(mutated: Shards, table: str, reason: str, strategy: str) -> str:
    rows = mutated.rows(table, ["text", "strategy", "reason", "detail"])
    row = next(row for row in rows if (row["reason"], row["strategy"]) == (reason, strategy))
    return f"first on {row['text']!r}: {row['detail']}"
