"""Trains on a release and, as a control, without it, and tests both beside the untrained model."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mutacon.analysis.train.common import check_excluded
from mutacon.analysis.train.nli.data import Mix, load_mix, texts
from mutacon.analysis.train.nli.figures import BEFORE, CONTROL, TRAINED, Outcome
from mutacon.analysis.train.nli.trials import Predict, Trial, load_trials, warn_of_weak_trials
from mutacon.analysis.train.runs import Run, Untrained
from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.terminal import say
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import pinned
from mutacon.models.classifier import label_names
from mutacon.models.loading import check_kind
from mutacon.models.nli import resolve_labels
from mutacon.pipeline.release.folder import MANIFEST, Release
from mutacon.records import ENTAILMENT, LABELS, NOT_ENTAILMENT, Pair

if TYPE_CHECKING:
    from mutacon.models.finetune import Target


@dataclass(frozen=True)
class Experiment:
    settings: TrainSettings
    labels: tuple[str, ...]  # in the order of the checkpoint's outputs
    mix: Mix
    trials: list[Trial]

    @classmethod
    def prepare(cls, settings: TrainSettings) -> "Experiment":
        """Every fault of the input shows here, before anything is trained."""
        path = settings.file or settings.release_dir
        is_release = (path / MANIFEST).is_file() or not (settings.file or path.is_file())
        release = Release.open(path) if is_release else None
        trials = load_trials(settings, release)
        settings = settings.model_copy(update={"finetune": pinned(settings.finetune)})
        labels = _three_labels(settings)
        mix = load_mix(settings, release)
        check_excluded(settings.exclude, mix.kinds)
        say(f"Testing {settings.finetune.checkpoint} as it is.")
        before = Untrained(settings.finetune, settings, labels)
        trials = [trial.answerable(before.probabilities) for trial in trials]
        warn_of_weak_trials(trials, [*mix.own, *mix.replay])
        return cls(settings, labels, mix, trials)

    @property
    def seeds(self) -> range:
        return range(self.settings.seed, self.settings.seed + self.settings.seeds)

    def run(self, exclude: Collection[str], seed: int) -> Run:
        pairs = self.mix.without(exclude, seed)
        common = self.settings.model_copy(update={"seed": seed})
        targets = [_target(pair, self.labels) for pair in pairs]
        return Run(self.settings.finetune, common, [*map(texts, pairs)], targets, self.labels)

    def outcomes(self, exclude: Collection[str], with_control: bool = True) -> list[Outcome]:
        """One for each test set."""
        left_out: dict[str, Collection[str]] = {TRAINED: exclude}
        if self.mix.replay and with_control:
            left_out[CONTROL] = self.mix.kinds
        outcomes = [Outcome(trial, defaultdict(list)) for trial in self.trials]
        before = Untrained(self.settings.finetune, self.settings, self.labels)
        _add(outcomes, BEFORE, before.probabilities)
        for seed in self.seeds:
            for model, kinds in left_out.items():
                run = self.run(kinds, seed)
                say(f"Seed {seed}, {model}: {len(run.examples):,} rows.")
                _add(outcomes, model, run.probabilities)
        return [Outcome(outcome.trial, dict(outcome.answers)) for outcome in outcomes]


def _add(outcomes: Sequence[Outcome], model: str, predict: Predict) -> None:
    for outcome in outcomes:
        outcome.answers[model].append(outcome.trial.answers(predict))


def _three_labels(settings: TrainSettings) -> tuple[str, ...]:
    base = settings.finetune
    try:
        check_kind(base, "classifier")
        labels = resolve_labels(base, label_names(base))
    except MutaConError as error:
        raise MutaConError(str(error).replace("'nli.labels", "'finetune.labels")) from error
    if set(labels) != set(LABELS):
        raise MutaConError(
            f"{base.checkpoint} has only the labels {' and '.join(labels)}. Set "
            "finetune.checkpoint to an NLI model with three."
        )
    return labels


def _target(pair: Pair, labels: Sequence[str]) -> "Target":
    """A two-label row does not say which of the other two labels is right."""
    if pair.label == NOT_ENTAILMENT:
        return [0.0 if label == ENTAILMENT else None for label in labels]
    return labels.index(str(pair.label))
