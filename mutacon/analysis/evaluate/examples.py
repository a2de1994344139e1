"""The pairs that a model is tested on, from a release or from a user's file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.analysis.opening import open_pairs, set_name
from mutacon.core.hashing import content_id, unit_hash
from mutacon.core.sampling import lowest_whole_groups
from mutacon.core.tables.pairs import LABELLED, PairFile
from mutacon.errors import MutaConError, valid_names
from mutacon.pipeline.release.folder import CLAIM_CONFIGS, MUTANT_CONFIGS, SPLITS, Release
from mutacon.records import Pair

# The settings that say which rows are read.
DATA_SETTINGS = {
    *("release_dir", "splits", "config", "file", "file_threshold", "table", "labels"),
    *("limit", "seed"),
}


@dataclass(frozen=True)
class Benchmark:
    """With a `config` the question is "supported or not"; with none, "contradiction or not"."""

    source: Release | PairFile
    config: str | None
    examples: list[Pair]

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def release(self) -> Release | None:
        return self.source if isinstance(self.source, Release) else None

    @property
    def title(self) -> str:
        """The config whose rows give the main figure, or the file's name."""
        return (self.config or "balanced") if self.release else set_name(self.path)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.examples)

    def all_ids(self) -> set[str]:
        """With those that `splits` and `limit` leave out."""
        return {row.id for config in _configs(self.config) for row in self.source.pairs(config)}


def fingerprint(rows: Iterable[Pair]) -> str:
    """Equal for the same pairs in the same order, which is what a paired test needs."""
    return content_id([(row.premise, row.hypothesis, row.label) for row in rows])


def load_benchmark(settings: EvaluateSettings) -> Benchmark:
    source = open_pairs(
        settings.release_dir,
        settings.file,
        settings.table,
        settings.file_threshold,
        settings.labels,
    )
    config, splits = _config(source, settings.config), _splits(source, settings.splits)
    examples = []
    for name in _configs(config):
        read = partial(source.pairs, name, splits) if splits else partial(source.pairs, name)
        examples += _limited(read, settings.limit, settings.seed)
    if not any(row.label for row in examples):
        where = f"in splits {', '.join(splits)}" if splits else "at file_threshold or above"
        raise MutaConError(f"{source.path} has no rows to test on {where}. Widen that setting.")
    return Benchmark(source, config, examples)


def _configs(config: str | None) -> Sequence[str]:
    return [config] if config else MUTANT_CONFIGS


def _config(source: Release | PairFile, chosen: str | None) -> str | None:
    if isinstance(source, PairFile):
        if chosen and not source.count(LABELLED):
            raise MutaConError(f"{source.path} has no label column. Leave out config={chosen}.")
        return LABELLED if source.count(LABELLED) else None
    if chosen is None:
        has_mutants = any(map(source.count, MUTANT_CONFIGS))
        return None if has_mutants else next(filter(source.count, CLAIM_CONFIGS), None)
    if not source.count(chosen):
        held = ", ".join(filter(source.count, (*MUTANT_CONFIGS, *CLAIM_CONFIGS)))
        experiment = " experiment=claims" if chosen in CLAIM_CONFIGS else ""
        raise MutaConError(
            f"{source.path} has no {chosen} rows; it holds {held or 'none at all'}. Build them "
            f"with `mutacon run{experiment}`, on more text if that finds none."
        )
    return chosen


def _splits(source: Release | PairFile, chosen: Sequence[str]) -> list[str] | None:
    """None stands for every row of a file, whatever it calls its splits."""
    if isinstance(source, Release):
        known = list(SPLITS)
    elif set(chosen) == set(SPLITS):
        return None
    elif not (known := sorted({row.split for row in source.rows} - {""})):
        raise MutaConError(f"{source.path} is a file and has no splits. Leave out that setting.")
    for name in chosen:
        if name not in known:
            raise MutaConError(f"{source.path} has no split '{name}'. {valid_names(name, known)}")
    return [name for name in known if name in chosen]


def _limited(read: Callable[[], Iterator[Pair]], limit: int | None, seed: int) -> list[Pair]:
    """Whole groups of lowest hash, at least one, so that a larger limit holds a smaller one."""
    if limit is None:
        return list(read())

    def rank(row: Pair) -> float:
        return unit_hash(seed, row.group_id or row.id)

    chosen, seen = lowest_whole_groups(read(), limit, rank)
    if seen and not chosen:
        first = min(map(rank, read()))
        return [row for row in read() if rank(row) == first]
    return sorted(chosen, key=rank)
