from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.analysis.evaluate.comparison import balanced_paired_test
from mutacon.analysis.evaluate.predictions import judge_support
from mutacon.analysis.evaluate.support import support_metrics
from mutacon.analysis.evaluate.threshold import fit_threshold
from mutacon.analysis.evaluate.windows import best_supported, cut_windows
from mutacon.core.stats import estimate_auc
from mutacon.models.checkers.base import SCORED, TOO_LONG, Prediction
from mutacon.records import LABELS, Pair

SCORES = st.sampled_from([0.0, 0.2, 0.5, 0.7, 1.0])
GROUPS = st.lists(st.tuples(SCORES, SCORES, SCORES), min_size=1, max_size=6)


def outcomes(groups):
    """A score for each label of each group, or None for no answer."""
    return [
        judge_support(
            Pair(f"passage {n}", label, label, "kind", source_id=str(n), group_id=str(n)),
            Prediction(TOO_LONG if score is None else SCORED, score=score),
            threshold=0.5,
        )
        for n, scores in enumerate(groups)
        for label, score in zip(LABELS, scores, strict=True)
    ]


@given(GROUPS)
def test_the_figures_are_scikit_learns(groups):
    from sklearn.metrics import balanced_accuracy_score, roc_auc_score

    truths, scores = [1, 0, 0] * len(groups), [score for group in groups for score in group]
    metrics = support_metrics(outcomes(groups), seed=0)
    expected = balanced_accuracy_score(truths, [score >= 0.5 for score in scores])
    assert metrics["balanced_accuracy"] == pytest.approx(expected)
    assert 2 * (1 - expected) == pytest.approx(
        metrics["missed_error_rate"] + metrics["false_alarm_rate"]
    )
    assert metrics["auc"] == pytest.approx(roc_auc_score(truths, scores))
    nearer = sum(contradicted >= supported for supported, _, contradicted in groups)
    assert metrics["contradiction_nearer_rate"] == nearer / len(groups)


@given(GROUPS, st.integers(0, 2))
def test_leaving_a_row_unanswered_helps_no_figure(groups, position):
    silent = [None if at == position else score for at, score in enumerate(groups[0])]
    full, less = (support_metrics(outcomes(it), 0) for it in (groups, [silent, *groups[1:]]))
    assert all(less[name] <= full[name] + 1e-9 for name in ("balanced_accuracy", "auc"))
    rates = ("missed_error_rate", "false_alarm_rate", "contradiction_nearer_rate")
    assert all(less[name] >= full[name] for name in rates)


def test_the_aucs_interval_covers_the_truth_and_repeated_rows_do_not_narrow_it():
    rng, covered = Random(0), 0
    truths = [True, False] * 100
    for _ in range(200):
        scores = [rng.gauss(truth, 1) for truth in truths]
        once = estimate_auc(scores, truths, range(200))
        covered += once.low < 0.7602 < once.high  # the normal distribution at 1 / sqrt(2)
    assert 180 <= covered < 200
    repeated = estimate_auc(scores * 5, truths * 5, [*range(200)] * 5)
    assert (repeated.low, repeated.high) == pytest.approx((once.low, once.high))


def test_the_paired_test_weighs_both_classes_alike():
    lenient, strict, right = (outcomes([it] * 8) for it in [(1, 1, 1), (0, 0, 0), (1, 0, 0)])
    level = balanced_paired_test(lenient, strict, 0)
    assert (level["difference"], level["p_value"]) == (0, 1)
    ahead = balanced_paired_test(right, strict, 0)
    assert (ahead["difference"], ahead["p_value"]) == pytest.approx((0.5, 2 / 2**8))


@given(GROUPS, st.sampled_from([0, 0.2, 0.5]))
def test_a_fitted_threshold_is_the_best_there_is(groups, rate):
    scores = [score for group in groups for score in group]
    truths = [True, False, False] * len(groups)

    def alarms(threshold):
        return sum(group[0] < threshold for group in groups) / len(groups)

    def balance(threshold):
        return sum(it < threshold for g in groups for it in g[1:]) / 2 / len(groups) - alarms(
            threshold
        )

    assert balance(fit_threshold(scores, truths, None)) == pytest.approx(max(map(balance, scores)))
    assert fit_threshold(scores, truths, rate) == max(it for it in scores if alarms(it) <= rate)


@given(
    st.lists(st.sampled_from([" ", " ", " ", ". ", "\n"]), min_size=1, max_size=60),
    st.integers(1, 12),
    st.sampled_from([0, 0.5, 0.9]),
)
def test_windows_hold_every_word_and_every_sentence_that_fits(gaps, size, overlap):
    text = "".join(f"<{number}>{gap}" for number, gap in enumerate(gaps))
    windows = cut_windows(text, size, overlap)
    assert all(window in text and len(window.split()) <= size for window in windows)
    assert {word for window in windows for word in window.split()} == set(text.split())
    for sentence in text.replace(". ", ".\n").splitlines():
        assert len(sentence.split()) > size or any(sentence.strip() in it for it in windows)


def test_the_best_window_counts_but_a_contradiction_is_named():
    neutral, clash = Prediction("neutral", score=0.2), Prediction("contradiction", score=0.0)
    assert best_supported([neutral, clash]) == Prediction("contradiction", score=0.2)
    assert best_supported([clash, Prediction("entailment", score=0.9)]).label == "entailment"
    assert best_supported([neutral, Prediction(TOO_LONG)]).label == TOO_LONG


@pytest.mark.usefixtures("claims_only", "no_report")
def test_each_slice_has_its_own_figures(evaluate, checker):
    source = "def check(premise, claim): return 'May' not in claim or 'Mill 1 ' in claim"
    metrics = evaluate(*checker(source))
    assert metrics["data"]["config"] == "claims"
    missed = {
        key: {name: each["missed_error_rate"] for name, each in metrics[key].items()}
        for key in ("by_kind", "by_label", "by_document", "by_length")
    }
    assert missed == {
        "by_kind": {"bound": None, "detail": 1 / 12, "period": 1},
        "by_label": {"contradiction": 1, "entailment": None, "neutral": 1 / 12},
        "by_document": {"even.md": 6 / 12, "odd.md": 7 / 12},
        "by_length": {"under 30 words": 13 / 24},
    }
