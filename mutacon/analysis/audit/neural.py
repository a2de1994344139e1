"""The audit's neural models: a fine-tuned encoder, a ready NLI checkpoint, a language model."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mutacon.analysis.audit.examples import NLI, AuditRow, Task, tokens
from mutacon.analysis.audit.linear import numeric_learner
from mutacon.analysis.audit.prediction import Classifier, Learner, as_logits, label_indices
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import CheckpointSettings, FinetuneSettings, NliSettings
from mutacon.core.files import atomic_folder
from mutacon.core.hashing import content_id
from mutacon.core.terminal import progress_bar, warn
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import checkpoint_identity
from mutacon.models.classifier import Classifier as SavedClassifier
from mutacon.models.grammar import LanguageModel
from mutacon.models.nli import NliScorer

# Plenty to fit the handful of weights of the plausibility baseline.
_PLAUSIBILITY_TRAINING_ROWS = 1000
_PROBE_ROWS = 100


def finetuned_learner(
    read: Callable[[AuditRow], tuple[str, ...]],
    labels: tuple[str, ...],
    settings: FinetuneSettings,
    common: CommonSettings,
) -> Learner:
    """Models are kept in the cache, so `audit` and `context` train each one once between them."""

    def learn(train: Sequence[AuditRow]) -> Classifier:
        inputs, gold = [*map(read, train)], label_indices(train, labels).tolist()
        recipe = checkpoint_identity(settings), settings.model_dump(), common.seed
        folder = common.cache_path / "audit-models" / content_id(recipe, labels, inputs, gold)
        if not folder.exists():
            _train_into(folder, inputs, gold, labels, settings, common)
        saved = CheckpointSettings(checkpoint=str(folder), revision=None, allow_pickle=False)
        model = SavedClassifier(saved, common, "audit")

        def classify(examples: Sequence[AuditRow]) -> np.ndarray:
            return as_logits(_run(model.probabilities, [*map(read, examples)], len(labels)))

        _warn_if_constant(classify(_some(train, _PROBE_ROWS, common.seed)), labels, settings)
        return classify

    return learn


def _warn_if_constant(
    logits: np.ndarray, labels: Sequence[str], settings: FinetuneSettings
) -> None:
    """A run that failed to train would otherwise pass for proof that there is nothing to learn."""
    answers = set(logits[np.isfinite(logits).all(axis=1)].argmax(axis=1))
    if len(answers) == 1:
        warn(
            f"a model fine-tuned from {settings.checkpoint} answers '{labels[answers.pop()]}' "
            "whatever it reads, so its figures say little. If there is something to learn, try "
            "more rows, or another audit.finetune.learning_rate or audit.finetune.checkpoint."
        )


def _some(examples: Sequence[AuditRow], count: int, seed: int) -> list[AuditRow]:
    return sorted(examples, key=lambda example: content_id(seed, example.source))[:count]


def ready_classifier(task: Task, settings: NliSettings, common: CommonSettings) -> Classifier:
    """An NLI checkpoint, held to the task's labels.

    For defeasible NLI, an update is a strengthener as far as adding it to the premise raises the
    odds of entailment against contradiction.
    """
    scorer = NliScorer(settings, common)
    needed = task.labels if task.name == NLI.name else ("entailment", "contradiction")
    if missing := set(needed) - set(scorer.labels):
        raise MutaConError(
            f"{settings.checkpoint} never predicts {min(missing)}, which this data needs. Choose "
            "a checkpoint with three labels."
        )

    def logits(pairs: list[tuple[str, str]]) -> np.ndarray:
        rows = _run(scorer.probabilities, pairs, len(needed), lambda row: [*map(row.get, needed)])
        return as_logits(rows)

    def classify_update(examples: Sequence[AuditRow]) -> np.ndarray:
        texts = [example.texts for example in examples]
        before = logits([(premise, hypothesis) for premise, hypothesis, _ in texts])
        after = logits([(f"{premise} {update}".strip(), each) for premise, each, update in texts])
        rise = (after - before) @ [0.5, -0.5]
        return np.outer(rise, [1 if label == "strengthener" else -1 for label in task.labels])

    if task.name == NLI.name:
        return lambda examples: logits([(each.context, each.target) for each in examples])
    return classify_update


def plausibility_learner(
    task: Task, settings: CheckpointSettings, common: CommonSettings
) -> Learner:
    """Sees how likely a language model finds each side on its own, and nothing of their words."""
    model = LanguageModel(settings, common)

    def measure(examples: Sequence[AuditRow]) -> np.ndarray:
        target = _run(model.log_probabilities, [example.target for example in examples], 1)
        lengths = np.array([[len(tokens(example.target))] for example in examples])
        columns = [target, target / lengths]
        if task.has_context:
            context = _run(model.log_probabilities, [example.context for example in examples], 1)
            columns += [target - context, abs(target - context)]
        return np.hstack(columns)

    learn = numeric_learner(measure, task.labels)
    return lambda train: learn(_some(train, _PLAUSIBILITY_TRAINING_ROWS, common.seed))


def _run(
    score: Callable[..., Sequence[Any]],
    inputs: Sequence[object],
    width: int,
    pick: Callable[[Any], object] = lambda row: row,
) -> np.ndarray:
    """A scorer's outputs as rows of an array, with NaN for what was too long."""
    with progress_bar("scoring", len(inputs), "row") as bar:
        outputs = score(inputs, bar.update)
    rows = np.full((len(inputs), width), np.nan)
    for position, output in enumerate(outputs):
        if output is not None:
            rows[position] = pick(output)
    return rows


def _train_into(
    folder: Path,
    inputs: Sequence[tuple[str, ...]],
    gold: Sequence[int],
    labels: Sequence[str],
    settings: FinetuneSettings,
    common: CommonSettings,
) -> None:
    from mutacon.models.finetune import finetune

    model = finetune(settings, common, inputs, gold, labels)
    if model.too_long:
        warn(f"{model.too_long} training rows are too long for {settings.checkpoint}: left out.")
    with atomic_folder(folder) as staged:
        model.save(staged)
