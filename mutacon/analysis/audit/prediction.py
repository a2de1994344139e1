"""What a model is to an audit, and its calibrated predictions on rows it never trained on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from mutacon.analysis.audit.examples import AuditRow
from mutacon.analysis.audit.splits import Fold
from mutacon.core.stats import Estimate, estimate_share

# One row of logits an example, in the order of the task's labels; NaN where it is too long to read.
Classifier = Callable[[Sequence[AuditRow]], np.ndarray]
Learner = Callable[[Sequence[AuditRow]], Classifier]

# Probabilities closer than this differ by rounding alone.
TIE = 1e-6
_TEMPERATURES = (0.05, 100.0)
_SMALLEST_PROBABILITY = 1e-12


@dataclass(frozen=True)
class Predictions:
    examples: list[AuditRow]
    labels: tuple[str, ...]
    probabilities: np.ndarray

    @property
    def scored(self) -> np.ndarray:
        return np.isfinite(self.probabilities).all(axis=1)

    @property
    def predicted(self) -> np.ndarray:
        return np.array(self.labels)[self.probabilities.argmax(axis=1)]

    @property
    def right(self) -> np.ndarray:
        return self.scored & (self.predicted == [example.label for example in self.examples])

    @property
    def confidence(self) -> np.ndarray:
        """The probability given to each example's own label."""
        gold = label_indices(self.examples, self.labels)
        return self.probabilities[np.arange(len(gold)), gold]

    @property
    def right_on_evidence(self) -> np.ndarray:
        """Right, and not by the luck of a tie between all labels."""
        return self.right & (self.confidence > 1 / len(self.labels) + TIE)

    def share(self, hits: np.ndarray, among: np.ndarray, seed: int) -> Estimate | None:
        chosen = np.flatnonzero(among)
        return estimate_share(hits[chosen], (self.examples[row].source for row in chosen), seed)

    def accuracy(self, seed: int) -> Estimate | None:
        return self.share(self.right, self.scored, seed)


@dataclass(frozen=True)
class Calibrated:
    classify: Classifier
    labels: tuple[str, ...]
    temperature: float = 1.0

    def probabilities(self, examples: Sequence[AuditRow]) -> np.ndarray:
        return softmax(self.classify(examples) / self.temperature, axis=1)


def fit_calibrated(learner: Learner, fold: Fold, labels: tuple[str, ...]) -> Calibrated:
    classify = learner(fold.train)
    if not fold.dev:
        return Calibrated(classify, labels)
    temperature = fit_temperature(classify(fold.dev), label_indices(fold.dev, labels))
    return Calibrated(classify, labels, temperature)


def predict_held_out(
    learner: Learner, folds: Sequence[Fold], labels: tuple[str, ...]
) -> Predictions:
    parts = [fit_calibrated(learner, fold, labels).probabilities(fold.test) for fold in folds]
    examples = [example for fold in folds for example in fold.test]
    return Predictions(examples, labels, np.concatenate(parts))


def fit_temperature(logits: np.ndarray, gold: np.ndarray) -> float:
    """The divisor of the logits that makes the gold labels likeliest. It changes no prediction."""
    scored = np.isfinite(logits).all(axis=1)
    logits, gold = logits[scored], gold[scored]
    if not len(gold):
        return 1.0
    # Smoothed targets keep a small dev split with no mistakes from proving certainty.
    classes = logits.shape[1]
    targets = (np.eye(classes)[gold] * len(gold) + 1) / (len(gold) + classes)

    def loss(log_temperature: float) -> float:
        return float(-(targets * log_softmax(logits / np.exp(log_temperature), axis=1)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=np.log(_TEMPERATURES), method="bounded").x))


def label_indices(examples: Sequence[AuditRow], labels: tuple[str, ...]) -> np.ndarray:
    return np.array([labels.index(example.label) for example in examples], dtype=int)


def as_logits(probabilities: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(probabilities, _SMALLEST_PROBABILITY))
