"""Saves and prints what an experiment found."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.analysis.train.common import PLOT, PREDICTIONS
from mutacon.analysis.train.nli.experiment import Experiment
from mutacon.analysis.train.nli.figures import BEFORE, MODELS, Outcome
from mutacon.analysis.train.plot import plot_estimates
from mutacon.core.files import write_json
from mutacon.core.folders import OutputFolder
from mutacon.core.stats import Estimate
from mutacon.core.terminal import print_table, say, warn


def run_experiment(experiment: Experiment, folder: OutputFolder) -> list[Outcome]:
    settings, mix = experiment.settings, experiment.mix
    if not mix.replay:
        warn(
            "With no replay there is no control: a gain may come from any further training, and "
            "the model may forget what it knew. Set replay=FILE to labelled NLI pairs."
        )
    outcomes = experiment.outcomes(settings.exclude)
    accuracies = {
        outcome.trial.name: {model: outcome.accuracy(model) for model in outcome.models}
        for outcome in outcomes
    }
    # The first seed's: choosing the best would tune the model on its tests.
    run = experiment.run(settings.exclude, settings.seed)
    kinds = {kind: rows for kind, rows in mix.kinds.most_common() if kind not in settings.exclude}
    metrics = {
        "tests": {outcome.trial.name: outcome.metrics() for outcome in outcomes},
        "base": settings.finetune.checkpoint,
        "base_revision": settings.finetune.revision,
        "seeds": list(experiment.seeds),
        "steps": run.model.steps,
        "precision": run.model.precision,
        "rows": sum(kinds.values()),
        "replay_rows": len(run.examples) - sum(kinds.values()),
        "rows_by_kind": kinds,
        "too_long": mix.too_long,
        "loss_by_epoch": run.model.losses,
        "config": settings.model_dump(mode="json"),
    }
    with folder.draft() as draft:
        run.model.save(draft / "model")
        pq.write_table(pa.Table.from_pylist(list(_predictions(outcomes))), draft / PREDICTIONS)
        plot_estimates(draft / PLOT, accuracies, "balanced accuracy")
        write_json(draft / "metrics.json", metrics)
    _summarise(outcomes, accuracies, settings.seeds)
    model = folder.path / "model"
    say(f"\nSaved {model}. To test it: mutacon evaluate model=nli model.checkpoint={model}")
    return outcomes


def signed(estimate: Estimate) -> str:
    return f"{estimate.value:+.3f} [{estimate.low:+.3f}, {estimate.high:+.3f}]"


def _predictions(outcomes: Sequence[Outcome]) -> Iterator[dict[str, Any]]:
    for outcome in outcomes:
        for index, row in enumerate(outcome.trial.rows):
            answers = {
                model: [by_seed[index] for by_seed in outcome.answers[model]]
                for model in outcome.models
            }
            yield {
                "test": outcome.trial.name,
                "id": row.id,
                "premise": row.premise,
                "hypothesis": row.hypothesis,
                "kind": row.kind,
                "label": outcome.trial.gold[index],
                **answers,
                BEFORE: answers[BEFORE][0],
            }


def _summarise(
    outcomes: Sequence[Outcome], accuracies: dict[str, dict[str, Estimate]], seeds: int
) -> None:
    print_table(
        f"Balanced accuracy over {seeds} seed{'s' * (seeds > 1)}, with 95% intervals",
        ["test", "rows", *MODELS, f"trained - {outcomes[0].reference}"],
        [
            [name, len(outcome.trial.rows), *map(found.get, MODELS), signed(outcome.gain)]
            for outcome, (name, found) in zip(outcomes, accuracies.items(), strict=True)
        ],
    )
