"""Draws a blind sample, stratified by strategy, in one pass and bounded memory."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mutacon.analysis.review.answer_key import Answer, AnswerKey
from mutacon.analysis.review.settings import ReviewSettings
from mutacon.core.files import write_json, write_text
from mutacon.core.hashing import unit_hash
from mutacon.core.parquet import read_rows
from mutacon.core.tables.sheets import write_sheet
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import Release
from mutacon.pipeline.release.review_sheet import (
    COLUMNS,
    KEY_SUFFIX,
    RUBRIC_SUFFIX,
    WRONG_ROWS,
    row_key,
)


class Pair(NamedTuple):
    a: str
    b: str
    strategy: str
    label: str = "contradiction"


def draw_sheet(settings: ReviewSettings) -> dict[str, Any]:
    """Write the sheet, with its key and the rubric beside it."""
    sheet, key_path = settings.sheet, settings.sheet.with_suffix(KEY_SUFFIX)
    _check_place(settings)
    population, pairs = draw(
        _pairs(settings), settings.size, settings.min_per_strategy, settings.seed
    )
    if not pairs:
        raise MutaConError(f"There are no `{settings.config}` rows to draw. Choose another config.")
    drawn = Counter(pair.strategy for pair in pairs)
    if any(drawn[name] < min(rows, settings.min_per_strategy) for name, rows in population.items()):
        warn(f"size={settings.size} is too small for {settings.min_per_strategy} rows a strategy.")
    keyed = {row_key(p.a, p.b, balanced=settings.config == "balanced"): p for p in pairs}
    answers = {name: Answer(strategy=p.strategy, label=p.label) for name, p in keyed.items()}
    key = AnswerKey(config=settings.config, population=population, rows=answers)
    if key_path.exists() and key_path.read_bytes() != key.model_dump_json().encode():
        raise MutaConError(
            f"{key_path} belongs to an earlier sheet, which cannot be scored without it. "
            "Name a new sheet with sheet=, or remove that file."
        )
    rows = ({"key": name, "a": pair.a, "b": pair.b} for name, pair in keyed.items())
    write_sheet(sheet, COLUMNS, rows, overwrite=False)
    write_text(key_path, key.model_dump_json())
    if not (rubric := sheet.with_suffix(RUBRIC_SUFFIX)).exists():
        write_text(rubric, Path(__file__).with_name("rubric.md").read_text(encoding="utf-8"))
    metrics = {
        "config": settings.config,
        "drawn": len(pairs),
        "by_strategy": {name: {"drawn": drawn[name], "of": n} for name, n in population.items()},
    }
    write_json(settings.output_dir / "review" / "metrics.json", metrics)
    return metrics


def _check_place(settings: ReviewSettings) -> None:
    sheet = settings.sheet
    if sheet.exists():
        raise MutaConError(
            f"{sheet} exists and may hold your work. To score it, run `mutacon review "
            f"filled={sheet}`. To draw another, name it with sheet=."
        )
    rebuilt = [settings.run_dir / stage for stage in ("source", "mutate", "filter", "score")]
    is_inside = (
        sheet.resolve().is_relative_to(it.resolve()) for it in (*rebuilt, settings.release_dir)
    )
    if sheet.name == WRONG_ROWS or any(is_inside):
        raise MutaConError(f"MutaCon itself would replace {sheet}. Choose another sheet=.")


def _pairs(settings: ReviewSettings) -> Iterator[Pair]:
    columns = ["text", "mutant", "strategy"]
    if settings.config == "balanced":
        columns = ["premise", "hypothesis", "strategy", "label"]
    if settings.config == "candidates":
        shards = sorted((settings.run_dir / "mutate").glob("*.parquet"))
        if not shards:
            raise MutaConError(
                f"{settings.run_dir} holds no candidates. Make them with `mutacon run "
                "stop_after=mutate`, or set run_dir to a run's output_dir."
            )
        rows: Iterator[dict[str, Any]] = (row for it in shards for row in read_rows(it, columns))
    else:
        rows = Release.open(settings.release_dir).rows(settings.config, columns=columns)
    return (Pair(*(row[column] for column in columns)) for row in rows)


def draw(
    pairs: Iterable[Pair], size: int, minimum: int, seed: int
) -> tuple[dict[str, int], list[Pair]]:
    """The rows that each strategy has, and a shuffled sample. The input's order does not matter."""
    population: Counter[str] = Counter()
    lowest: dict[str, list[tuple[float, Pair]]] = defaultdict(list)
    for pair in pairs:
        population[pair.strategy] += 1
        kept, ranked = lowest[pair.strategy], (unit_hash(seed, "review", pair.a, pair.b), pair)
        if len(kept) < size or ranked < kept[-1]:
            insort(kept, ranked)
            del kept[size:]
    quotas = _allocate(population, size, minimum)
    sample = {pair[:2]: pair for name in sorted(quotas) for _, pair in lowest[name][: quotas[name]]}
    # A fresh hash: in the order of rank, a rare strategy's rows would gather at the end.
    shuffled = sorted(sample.values(), key=lambda pair: unit_hash(seed, "order", pair.a, pair.b))
    return dict(sorted(population.items())), shuffled


def _allocate(population: Mapping[str, int], size: int, minimum: int) -> Counter[str]:
    """Row by row: first evenly, up to the minimum, then to whoever is furthest below its share."""
    quotas: Counter[str] = Counter()
    for _ in range(min(size, sum(population.values()))):
        neediest = min(
            (min(quotas[name], minimum), (quotas[name] + 0.5) / rows, name)
            for name, rows in population.items()
            if quotas[name] < rows
        )
        quotas[neediest[-1]] += 1
    return quotas
