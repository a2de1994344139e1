import numpy as np
import pytest

from mutacon.analysis.train.nli.figures import balanced_over_seeds
from mutacon.analysis.train.nli.trials import Trial
from mutacon.records import Pair


def trial_of(labels, passages=None, windows=("a",)):
    passages = passages or range(len(labels))
    rows = [
        Pair("a", "b", label, source_id=str(n)) for label, n in zip(labels, passages, strict=True)
    ]
    return Trial("test", rows, [[(window, "b") for window in windows]] * len(rows))


def width(estimate):
    return estimate.high - estimate.low


def test_always_giving_the_common_label_is_chance():
    trial = trial_of(["neutral"] * 90 + ["entailment"] * 10)
    assert balanced_over_seeds(np.array([[1.0] * 90 + [0.0] * 10]), trial).value == 0.5


def test_the_interval_widens_with_shared_passages_and_with_seeds_that_differ():
    labels, hits = ["neutral", "entailment"] * 200, np.repeat([1.0, 0.0], 200)
    plain = balanced_over_seeds(np.array([hits, hits]), trial_of(labels))
    assert width(plain) == pytest.approx(2 * 1.96 * 0.5 / 20, rel=0.15)
    shared = balanced_over_seeds(np.array([hits]), trial_of(labels, [n // 10 for n in range(400)]))
    apart = balanced_over_seeds(np.array([np.ones(400), np.zeros(400)]), trial_of(labels))
    assert plain.value == shared.value == apart.value
    assert 2 * width(plain) < width(shared) < width(apart)


@pytest.mark.parametrize(
    ("labels", "windows", "answer"),
    [
        (["entailment", "neutral", "contradiction"], ["a"], "neutral"),
        (["entailment", "contradiction"], ["a"], "entailment"),
        (["entailment", "not_entailment"], ["a"], "not_entailment"),
        (["contradiction"], ["a"], "neutral"),
        (["entailment", "not_entailment"], ["a", "support"], "entailment"),
        (["entailment", "not_entailment"], ["support", "too long"], None),
    ],
)
def test_a_model_answers_with_the_sets_labels_from_its_best_window(labels, windows, answer):
    by_premise = {
        "a": {"entailment": 0.35, "neutral": 0.4, "contradiction": 0.25},
        "support": {"entailment": 0.6, "neutral": 0.3, "contradiction": 0.1},
    }
    trial = trial_of(labels, windows=windows)
    assert set(trial.answers(lambda pairs: [by_premise.get(p) for p, _ in pairs])) == {answer}
