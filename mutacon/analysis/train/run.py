"""Trains the student, measures it on unseen sentences, and saves it."""

import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.analysis.train.controls import choose_controls, label_controls
from mutacon.analysis.train.data import LABELS, MUTANT, ScoredPair, load_data
from mutacon.analysis.train.figures import compare, strategy_means
from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.files import write_json
from mutacon.core.folders import OutputFolder
from mutacon.core.terminal import print_table, say, warn
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import DISTILLATION_KEY, pinned

if TYPE_CHECKING:
    from mutacon.models.finetune import Finetuned

_PREDICTIONS = "held_out.parquet"
_OURS = re.compile(rf"metrics\.json|{_PREDICTIONS}|model/(config|model|tokenizer)[\w.-]*")


def run_training(settings: TrainSettings) -> None:
    folder = OutputFolder(settings.output_dir / "train", _OURS, re.compile(_PREDICTIONS))
    folder.check()
    data = load_data(settings)
    base = pinned(settings.student)
    controls = choose_controls(data.pairs, settings.controls, settings.seed)
    pairs = data.pairs + label_controls(controls, data.scorer, settings)
    train = [pair for pair in pairs if not pair.held_out]
    test = [pair for pair in pairs if pair.held_out]

    from mutacon.models.finetune import finetune

    say(f"Training {base.checkpoint} on {len(train):,} pairs from {data.path}.")
    targets = [(pair.contradiction, pair.neutral, pair.entailment) for pair in train]
    student = finetune(
        base, settings, _texts(train), targets, LABELS, settings.temperature, settings.edit_weight
    )
    rows = _predict(student, train, test)
    figures = compare(rows, data.threshold)
    origin = {
        # Nothing says which model scored a file.
        "teacher": data.scorer.checkpoint if data.is_release else None,
        "teacher_revision": data.scorer.revision if data.is_release else None,
        "base": base.checkpoint,
        "base_revision": base.revision,
        "rows": len(train) - student.too_long,
    }
    too_long = {
        "controls": len(data.pairs) + len(controls) - len(pairs),
        "train": student.too_long,
        "held_out": len(test) - len(rows),
    }
    metrics = origin | figures["mutants"]["student"] | {"threshold": data.threshold}
    student.model.config.update({DISTILLATION_KEY: metrics})
    _save(
        folder,
        student,
        rows,
        metrics
        | {"held_out": figures, "too_long": too_long, "loss_by_epoch": student.losses}
        | {"rows_by_kind": dict(sorted(Counter(pair.kind for pair in train).items()))}
        | {"config": settings.model_dump(mode="json")},
    )
    _summarise(figures, sum(too_long.values()), folder.path / "model")


def _texts(pairs: Sequence[ScoredPair]) -> list[tuple[str, str]]:
    return [(pair.premise, pair.hypothesis) for pair in pairs]


def _predict(
    student: "Finetuned", train: Sequence[ScoredPair], test: Sequence[ScoredPair]
) -> list[dict[str, Any]]:
    found = {k: v for batch in student.probabilities(_texts(test)) for k, v in batch.items()}
    predictions = zip(test, map(found.get, _texts(test)), strategy_means(train, test), strict=True)
    rows = [
        {
            "premise": pair.premise,
            "hypothesis": pair.hypothesis,
            "kind": pair.kind,
            "strategy": pair.strategy,
            "contradiction_score": pair.contradiction,
            "student": probabilities[LABELS.index("contradiction")],
            "baseline": baseline,
        }
        for pair, probabilities, baseline in predictions
        if probabilities is not None
    ]
    if not any(row["kind"] == MUTANT for row in rows):
        raise MutaConError(
            f"Every held-out mutant is over the student's {student.limit} tokens. "
            "Choose a student.checkpoint that takes longer inputs."
        )
    return rows


def _save(
    folder: OutputFolder, student: "Finetuned", rows: list[dict[str, Any]], metrics: dict[str, Any]
) -> None:
    folder.path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.path.parent, prefix=".train-") as scratch:
        staged = Path(scratch, "train")
        student.save(staged / "model")
        pq.write_table(pa.Table.from_pylist(rows), staged / _PREDICTIONS)
        write_json(staged / "metrics.json", metrics)
        folder.replace_with(staged)


def _summarise(figures: dict[str, Any], too_long: int, model: Path) -> None:
    print_table(
        "On unseen sentences",
        ["pairs", "rows", "model", "mean error", "Spearman", "agreement"],
        [
            [name, figures[name]["rows"], label, *figures[name][key].values()]
            for name in ("mutants", "all")
            for key, label in (("student", "student"), ("baseline", "strategy mean"))
        ],
    )
    if too_long:
        warn(f"{too_long:,} pairs were too long for a model, and were left out.")
    mutants = figures["mutants"]
    if mutants["student"]["agreement"] <= mutants["baseline"]["agreement"]:
        warn(
            "At the threshold the student does no better than each strategy's mean, so it is "
            "not fit to filter a release. Train it on more rows."
        )
    say(f"\nSaved {model}. To score with it: mutacon run nli.checkpoint={model}")
