"""The pairs that a model is tested on, from a release or from a user's file."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.core.hashing import content_id, unit_hash
from mutacon.core.tables.pairs import read_scored_pairs
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import MUTANT_CONFIGS, SPLITS, Release

SQUARE_ROWS = 8


@dataclass(frozen=True, slots=True)
class Example:
    """`label` is None for a disputed row, which is unverified."""

    config: str
    id: str
    source_id: str
    premise: str
    hypothesis: str
    label: str | None
    strategy: str
    contradiction_score: float
    group_id: str | None = None
    rewrite: str | None = None


@dataclass(frozen=True)
class Benchmark:
    path: Path
    release: Release | None
    examples: list[Example]

    @cached_property
    def fingerprint(self) -> str:
        """Equal for the same pairs in the same order, which is what a paired test needs."""
        return content_id([(row.premise, row.hypothesis, row.label) for row in self.examples])


def load_benchmark(settings: EvaluateSettings) -> Benchmark:
    path = settings.file or settings.release_dir
    release = None if settings.file or path.is_file() else Release.open(path)
    if release:
        read = partial(_release_examples, release, settings)
    elif set(settings.splits) == set(SPLITS):
        read = partial(_file_examples, path, settings)
    else:
        raise MutaConError(f"{path} is a file and has no splits. Leave out the splits setting.")
    examples = [row for config in MUTANT_CONFIGS for row in _limited(read, config, settings)]
    if not any(row.label for row in examples):
        where = (
            f"in splits {', '.join(settings.splits)}" if release else "at file_threshold or above"
        )
        raise MutaConError(f"{path} has no rows to test on {where}. Widen that setting.")
    return Benchmark(path, release, examples)


def _limited(
    read: Callable[[str], Iterator[Example]], config: str, settings: EvaluateSettings
) -> list[Example]:
    """The rows with the lowest hashes, so that a larger limit holds all of a smaller one."""
    if settings.limit is None:
        return list(read(config))
    rank = partial(unit_hash, settings.seed)
    if config != "balanced":
        return heapq.nsmallest(settings.limit, read(config), key=lambda row: rank(row.id))
    squares = {row.group_id for row in read(config)}
    chosen = set(heapq.nsmallest(max(1, settings.limit // SQUARE_ROWS), squares, key=rank))
    return [row for row in read(config) if row.group_id in chosen]


def _release_examples(
    release: Release, settings: EvaluateSettings, config: str
) -> Iterator[Example]:
    shared = ["id", "source_id", "strategy", "contradiction_score"]
    if config == "balanced":
        own = ["premise", "hypothesis", "label", "group_id", "rewrite"]
    else:
        own = ["text", "mutant"]
    splits = [split for split in SPLITS if split in settings.splits]
    for row in release.rows(config, splits, [*shared, *own]):
        del row["split"]
        yield Example(config, **row) if config == "balanced" else _pair(config, **row)


def _file_examples(path: Path, settings: EvaluateSettings, config: str) -> Iterator[Example]:
    if config == "balanced":
        return
    for text, mutant, strategy, score in read_scored_pairs(path, settings.table):
        if (score >= settings.file_threshold) == (config == "default"):
            ids = {"id": content_id(text, mutant, strategy), "source_id": content_id(text)}
            yield _pair(config, text, mutant, strategy=strategy, contradiction_score=score, **ids)


def _pair(config: str, text: str, mutant: str, **fields: Any) -> Example:
    label = "contradiction" if config == "default" else None
    return Example(config, premise=text, hypothesis=mutant, label=label, **fields)
