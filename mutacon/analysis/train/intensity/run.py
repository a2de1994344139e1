"""Trains the student, measures it on unseen sentences, and saves it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.analysis.train.common import HELD_OUT
from mutacon.analysis.train.intensity.controls import choose_controls, label_controls
from mutacon.analysis.train.intensity.data import LABELS, MUTANT, ScoredPair, load_data
from mutacon.analysis.train.intensity.figures import MODELS, compare, strategy_means
from mutacon.analysis.train.runs import Run, Untrained
from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.files import write_json
from mutacon.core.folders import OutputFolder
from mutacon.core.terminal import print_table, say, warn
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import DISTILLATION_KEY, pinned
from mutacon.models.classifier import label_names
from mutacon.models.nli import standard_labels
from mutacon.records import CONTRADICTION


def train_student(settings: TrainSettings, folder: OutputFolder) -> dict[str, float | None]:
    """Returns the student's figures on unseen mutants."""
    data = load_data(settings)
    controls = choose_controls(data.pairs, settings.controls, settings.seed)
    pairs = data.pairs + label_controls(controls, data.scorer, settings)
    train = [pair for pair in pairs if not pair.held_out]
    test = [pair for pair in pairs if pair.held_out]

    run = _student_run(settings, train)
    say(f"Training {run.trainer.checkpoint} on {len(train):,} pairs from {data.path}.")
    student = run.model
    rows = _predict(run, train, test)
    figures = compare(rows, data.threshold)
    metrics = {
        # Nothing says which model scored a file.
        "teacher": data.scorer.checkpoint if data.is_release else None,
        "teacher_revision": data.scorer.revision if data.is_release else None,
        "base": run.trainer.checkpoint,
        "base_revision": run.trainer.revision,
        "rows": len(train) - student.too_long,
        **figures["mutants"]["student"],
        "threshold": data.threshold,
    }
    too_long = {
        "controls": len(data.pairs) + len(controls) - len(pairs),
        "train": student.too_long,
        "held_out": len(test) - len(rows),
    }
    details = {
        "held_out": figures,
        "too_long": too_long,
        "precision": student.precision,
        "loss_by_epoch": student.losses,
        "rows_by_kind": dict(sorted(Counter(pair.kind for pair in train).items())),
        "config": settings.model_dump(mode="json"),
    }
    student.model.config.update({DISTILLATION_KEY: metrics})
    with folder.draft() as draft:
        student.save(draft / "model")
        pq.write_table(pa.Table.from_pylist(rows), draft / HELD_OUT)
        write_json(draft / "metrics.json", metrics | details)
    _summarise(figures, sum(too_long.values()), folder.path / "model")
    return dict(figures["mutants"]["student"])


def _student_run(settings: TrainSettings, train: Sequence[ScoredPair]) -> Run:
    """An NLI checkpoint keeps its head. Any other encoder gets a new one."""
    base = pinned(settings.student)
    own = standard_labels(label_names(base)) or ()
    keep_head = set(own) == set(LABELS)
    labels = own if keep_head else LABELS
    targets = [[getattr(pair, label) for label in labels] for pair in train]
    recipe = keep_head, settings.temperature, settings.edit_weight
    return Run(base, settings, _texts(train), targets, labels, *recipe)


def _texts(pairs: Sequence[ScoredPair]) -> list[tuple[str, str]]:
    return [(pair.premise, pair.hypothesis) for pair in pairs]


def _predict(
    run: Run, train: Sequence[ScoredPair], test: Sequence[ScoredPair]
) -> list[dict[str, Any]]:
    found = {"student": run.probabilities(_texts(test))}
    if run.keep_head:
        before = Untrained(run.trainer, run.common, run.labels)
        found["untrained"] = before.probabilities(_texts(test))
    rows = [
        {
            "premise": pair.premise,
            "hypothesis": pair.hypothesis,
            "kind": pair.kind,
            "strategy": pair.strategy,
            "contradiction_score": pair.contradiction,
            **{model: each[CONTRADICTION] for model, each in zip(found, answers, strict=True)},
            "baseline": mean,
        }
        for pair, mean, *answers in zip(
            test, strategy_means(train, test), *found.values(), strict=True
        )
        if all(answers)
    ]
    if not any(row["kind"] == MUTANT for row in rows):
        raise MutaConError(
            f"Every held-out mutant is over the student's {run.model.limit} tokens. "
            "Choose a student.checkpoint that takes longer inputs."
        )
    return rows


def _summarise(figures: dict[str, Any], too_long: int, model: Path) -> None:
    print_table(
        "On unseen sentences",
        ["pairs", "rows", "model", "mean error", "Spearman", "agreement"],
        [
            [name, figures[name]["rows"], label, *figures[name][key].values()]
            for name in ("mutants", "all")
            for key, label in MODELS.items()
            if key in figures[name]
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
