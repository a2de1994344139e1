"""Writes a blind sheet, with its key and the rubric beside it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mutacon.analysis.review.answer_key import Answer, AnswerKey
from mutacon.analysis.review.decoys import draw_decoys
from mutacon.analysis.review.draw import draw, shuffled
from mutacon.analysis.review.settings import ReviewSettings
from mutacon.core.files import write_json, write_text
from mutacon.core.parquet import read_rows
from mutacon.core.tables.sheets import SHEET_SUFFIXES, write_sheet
from mutacon.core.terminal import say, warn
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import CLAIM_CONFIGS, Release
from mutacon.pipeline.release.review_sheet import (
    COLUMNS,
    KEY_SUFFIX,
    RUBRIC_SUFFIX,
    WRONG_ROWS,
    row_key,
)
from mutacon.records import CONTRADICTION, Pair

_MIXED = ("balanced", *CLAIM_CONFIGS)


def draw_sheet(settings: ReviewSettings) -> dict[str, Any]:
    _check_place(settings)
    release = None if settings.config == "candidates" else Release.open(settings.release_dir)
    config = _config(settings, release)
    rows = release.pairs(config) if release else _candidates(settings.run_dir)
    population, pairs = draw(rows, settings.size, settings.min_per_strategy, settings.seed)
    if not pairs:
        raise MutaConError(f"There are no `{config}` rows to draw. Choose another config.")
    drawn = Counter(pair.kind for pair in pairs)
    is_short = (drawn[name] < min(n, settings.min_per_strategy) for name, n in population.items())
    if len(pairs) == settings.size and any(is_short):
        warn(f"size={settings.size} is too small for {settings.min_per_strategy} rows a strategy.")
    mixed = config in _MIXED
    decoys = [] if mixed else draw_decoys(pairs, release, settings)
    keys = {it: row_key(it.premise, it.hypothesis, mixed=mixed) for it in (*pairs, *decoys)}
    key = AnswerKey(
        config=config,
        population=population,
        rows={keys[it]: Answer(strategy=it.kind, label=it.label or CONTRADICTION) for it in pairs},
        decoys={keys[it]: str(it.label) for it in decoys},
    )
    _write(settings.sheet, key, {keys[it]: it for it in shuffled(keys, settings.seed)})
    metrics = {
        "config": config,
        "drawn": len(pairs),
        "decoys": len(decoys),
        "by_strategy": {name: {"drawn": drawn[name], "of": n} for name, n in population.items()},
    }
    write_json(settings.output_dir / "review" / "metrics.json", metrics)
    return metrics


def _config(settings: ReviewSettings, release: Release | None) -> str:
    if release and settings.config == "default" and not release.count("default"):
        for config in filter(release.count, CLAIM_CONFIGS):
            say(f"This release has no `default`, so the rows are drawn from `{config}`.")
            return config
    return settings.config


def _write(sheet: Path, key: AnswerKey, pairs: dict[str, Pair]) -> None:
    """The sheet comes last: once it exists, the same command is refused."""
    key_path = sheet.with_suffix(KEY_SUFFIX)
    if key_path.exists() and key_path.read_bytes() != key.model_dump_json().encode():
        raise MutaConError(
            f"{key_path} belongs to an earlier sheet, which cannot be scored without it. "
            "Name a new sheet with sheet=, or remove that file."
        )
    if not (rubric := sheet.with_suffix(RUBRIC_SUFFIX)).exists():
        write_text(rubric, Path(__file__).with_name("rubric.md").read_text(encoding="utf-8"))
    write_text(key_path, key.model_dump_json())
    rows = ({"key": name, "a": it.premise, "b": it.hypothesis} for name, it in pairs.items())
    write_sheet(sheet, COLUMNS, rows, overwrite=False)


def _check_place(settings: ReviewSettings) -> None:
    sheet = settings.sheet
    if sheet.exists():
        raise MutaConError(
            f"{sheet} exists and may hold your work. To score it, run `mutacon review "
            f"filled={sheet}`. To draw another, name it with sheet=."
        )
    if sheet.suffix.lower() not in SHEET_SUFFIXES:
        raise MutaConError(f"{sheet}: a sheet's name must end in {', '.join(SHEET_SUFFIXES)}.")
    rebuilt = [settings.run_dir / stage for stage in ("source", "mutate", "filter", "score")]
    is_inside = (
        sheet.resolve().is_relative_to(it.resolve()) for it in (*rebuilt, settings.release_dir)
    )
    if sheet.name == WRONG_ROWS or any(is_inside):
        raise MutaConError(f"MutaCon itself would replace {sheet}. Choose another sheet=.")


def _candidates(run_dir: Path) -> Iterator[Pair]:
    shards = sorted((run_dir / "mutate").glob("*.parquet"))
    if not shards:
        raise MutaConError(
            f"{run_dir} holds no candidates. Make them with `mutacon run "
            "stop_after=mutate`, or set run_dir to a run's output_dir."
        )
    for shard in shards:
        for row in read_rows(shard, ["text", "mutant", "strategy"]):
            yield Pair(row["text"], row["mutant"], CONTRADICTION, row["strategy"])
