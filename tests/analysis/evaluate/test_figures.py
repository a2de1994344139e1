from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.analysis.evaluate.comparison import compare_models, paired_test, sign_flip_p_value
from mutacon.analysis.evaluate.contradiction import contradiction_metrics
from mutacon.analysis.evaluate.predictions import judge_contradiction
from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.core.config.compose import load_settings
from mutacon.models.checkers.base import Prediction
from mutacon.models.checkers.prompts import parse_reply, render_prompt
from mutacon.records import Pair

YES, NO = "contradiction", "entailment"


def outcome(config, source, label, said, probability=None, strategy="word_flip"):
    example = Pair("a", "b", label, strategy, config, source_id=source, group_id=source)
    return judge_contradiction(example, Prediction(said, probability), 0.5)


def answers(right_by_source):
    return [
        outcome("default", str(source), YES, YES if right else NO)
        for source, rights in enumerate(right_by_source)
        for right in rights
    ]


@pytest.fixture(scope="module")
def prompt():
    return load_settings(EvaluateSettings, "evaluate", ["prompt=yes_no"]).prompt


def test_each_figure_comes_from_its_own_rows():
    metrics = contradiction_metrics(
        [
            outcome("default", "a", YES, YES),
            outcome("default", "b", YES, "neutral", strategy="role_swap"),
            outcome("default", "c", YES, "unparseable"),
            outcome("disputed", "d", None, YES),
            outcome("balanced", "a", YES, YES, 0.95),
            outcome("balanced", "a", NO, "neutral", 0.05),
            outcome("balanced", "b", YES, YES, 0.95),
            outcome("balanced", "b", NO, YES, 0.95),
            outcome("balanced", "c", YES, YES, 0.95),
            outcome("balanced", "c", NO, "too_long"),
        ],
        {"structural": ["role_swap"]},
        seed=0,
    )
    assert (metrics["accuracy"], metrics["strict_accuracy"]) == (4 / 6, 3 / 6)
    assert (metrics["detection_rate"], metrics["false_alarm_rate"]) == (1 / 3, 2 / 3)
    assert (metrics["square_accuracy"], metrics["unverified_disputed_rate"]) == (1 / 3, 1)
    assert metrics["unanswered"] == {"too_long": 1, "unparseable": 1, "refused": 0}
    kinds = {kind: each["detection_rate"] for kind, each in metrics["by_edit_kind"].items()}
    assert kinds == {"other": 0.5, "structural": 0}
    calibration = metrics["calibration"]
    assert calibration["expected_error"] == pytest.approx((0.05 + (4 * 0.95 + 1 - 3)) / 6)
    assert calibration["brier_score"] == pytest.approx((4 * 0.05**2 + 0.95**2 + 1) / 6)
    assert calibration["auc"] == 0.5


def test_a_model_without_a_contradiction_label_objects_with_not_entailment():
    prediction = Prediction.from_probabilities({"entailment": 0.2, "not_entailment": 0.8})
    assert prediction.probability == 0.8
    assert outcome("default", "a", YES, prediction.label).correct


def test_rows_of_one_sentence_do_not_narrow_an_interval():
    def width(rights):
        low, high = contradiction_metrics(answers(rights), {}, 0)["intervals"]["detection_rate"]
        return high - low

    assert width([[True] * 10, [False] * 10] * 20) > 2.5 * width([[True], [False]] * 200)


def test_the_paired_test_counts_sentences_not_rows():
    one_sentence = paired_test(answers([[True] * 8]), answers([[False] * 8]), 0)
    eight_sentences = paired_test(answers([[True]] * 8), answers([[False]] * 8), 0)
    assert (one_sentence["difference"], one_sentence["p_value"]) == (1, 1)
    assert (eight_sentences["difference"], eight_sentences["p_value"]) == pytest.approx(
        (1, 2 / 2**8)
    )


@given(st.lists(st.integers(-8, 8), max_size=8))
def test_the_p_value_is_that_of_trying_every_swap(leads):
    sums = [sum(signed) for signed in product(*((lead, -lead) for lead in leads))]
    as_far = sum(abs(total) >= abs(sum(leads)) for total in sums)
    assert sign_flip_p_value(leads) == pytest.approx(as_far / len(sums))


def test_the_p_value_of_many_sentences_is_the_sign_tests():
    from scipy.stats import binomtest

    leads = [1] * 100_600 + [-1] * 99_400
    assert sign_flip_p_value(leads) == pytest.approx(binomtest(100_600, 200_000).pvalue)


def test_p_values_are_corrected_for_the_number_of_comparisons():
    models = {
        name: answers([[n < right] for n in range(8)])
        for name, right in zip("abc", (8, 6, 0), strict=True)
    }
    tests = {
        test["a"] + test["b"]: test["adjusted_p_value"] for test in compare_models(models, None, 0)
    }
    assert tests == pytest.approx({"ac": 3 * 2 / 2**8, "bc": 2 * 2 / 2**6, "ab": 2 / 2**2})


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("Yes", YES),
        (" **YES**, they do.", YES),
        ("Answer: no", "not_contradiction"),
        ("The answer is 'No'.", "not_contradiction"),
        ("No they do not.", "not_contradiction"),
        ("Yes, no doubt.", YES),
        ("<think>No, wait.</think>\nYes", YES),
        ("<think>No, wait", None),
        ("No doubt they clash.", None),
        ("There is no way both are true.", None),
        ("Yes or no?", None),
        ("Yes, no.", None),
        ("Nothing", None),
        ("", None),
    ],
)
def test_only_a_clear_answer_is_read(prompt, reply, label):
    assert parse_reply(prompt, reply) == label


@given(st.lists(st.sampled_from(["{hypothesis}", "{premise}", "${x}", "\\1", "{"])).map("".join))
def test_a_sentence_reaches_the_prompt_unchanged(prompt, text):
    assert render_prompt(prompt, text, text).startswith(f"Sentence 1: {text}\nSentence 2: {text}\n")
