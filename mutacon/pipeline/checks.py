"""Signs that a run should stop, or that its user should know."""

from pathlib import Path
from typing import get_args

from mutacon.core.config.run import RunSettings, StageName
from mutacon.core.config.source import FileSource
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.pipeline.engine.encoding import reasons, total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.funnel import describe_reasons
from mutacon.pipeline.sources.documents.blocks import LEFT_OUT
from mutacon.pipeline.stages.shard import KIND_ERROR, REWRITE_ERROR, STRATEGY_ERROR, Counts

# The user asked for these, or any document has them, so they say nothing against the input.
_CHOSEN_DROPS = ("over_limit", *LEFT_OUT)
# Fewer sentences than this say little about the rest of the source.
_SENTENCES_TO_JUDGE_EARLY = 100


def check_output_is_no_source(settings: RunSettings) -> None:
    """A folder or a pattern passes over outputs by itself; a path straight into one cannot."""
    if not isinstance(settings.source, FileSource):
        return
    source, output = settings.source.path, settings.output_dir
    if any(source.resolve().is_relative_to(output.resolve() / it) for it in get_args(StageName)):
        raise MutaConError(
            f"source.path={source} lies in a folder that this run writes. Copy the text "
            "elsewhere, or choose another output_dir."
        )


def check_source(counts: Counts, folder: Path | None) -> None:
    kept = total(counts, "rows")
    everything = reasons(counts, "rejects")
    dropped = {reason: n for reason, n in everything.items() if reason not in _CHOSEN_DROPS}
    usable = kept + everything.get("over_limit", 0)
    see = f" See {folder / 'rejects'}." if folder else ""
    if not kept and not everything:
        raise MutaConError("The source is empty. Point source.path or source.column at sentences.")
    if not kept:
        raise MutaConError(
            f"The source has no usable sentence: {describe_reasons(everything)}.{see} "
            "Check the text and column."
        )
    if sum(dropped.values()) > usable:
        warn(f"Most of the source was dropped: {describe_reasons(dropped)}.{see}")


def check_rule_errors(mutated: Shards, source: Shards, settings: RunSettings) -> None:
    """Stop if a strategy or a kind raises on most of what has been read so far."""
    done = [source.shards[shard] for shard in mutated.shards]
    sentences, passages = (sum(entry[table] for entry in done) for table in ("rows", "passages"))
    if sentences < _SENTENCES_TO_JUDGE_EARLY and len(mutated.shards) < len(source.shards):
        return
    for (table, name, reason), errors in sorted(mutated.counts.items()):
        if reason == STRATEGY_ERROR and name in settings.enabled_strategies:
            rule, read, unit, key = "strategy", sentences, "sentences", "exclude"
        elif reason == KIND_ERROR and name in settings.claims.enabled_kinds:
            rule, read, unit, key = "kind", passages, "passages", "claims.exclude"
        else:
            continue
        if errors > max(1, settings.max_error_share * read):
            raise MutaConError(
                f"The {rule} {name} raised on {errors} of {read} {unit}, "
                f"{_first_error(mutated, table, reason, name)}\n"
                f"Fix it, or leave it out with '{key}=[{name}]'."
            )


def report_rule_errors(mutated: Shards) -> None:
    for (table, name, reason), errors in sorted(mutated.counts.items()):
        if reason in (STRATEGY_ERROR, REWRITE_ERROR, KIND_ERROR):
            culprit = f"Rewriting {name}'s rows" if reason == REWRITE_ERROR else name
            unit = "passage" if reason == KIND_ERROR else "sentence"
            warn(
                f"{culprit} raised on {errors} {unit}(s), rejected as {reason}, "
                f"{_first_error(mutated, table, reason, name)}"
            )


def _first_error(mutated: Shards, table: str, reason: str, name: str) -> str:
    rule = "kind" if reason == KIND_ERROR else "strategy"
    rows = mutated.rows(table, ["text", rule, "reason", "detail"])
    row = next(row for row in rows if (row["reason"], row[rule]) == (reason, name))
    return f"first on {row['text']!r}: {row['detail']}"
