import io
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from mutacon.core.plots import png_figure
from mutacon.core.stats import (
    balanced_share,
    cohen_kappa,
    estimate_share,
    kappa_interval,
    wilson_interval,
)


@given(st.integers(0, 500), st.integers(1, 500))
def test_wilson_matches_scipy(hits, total):
    hits = min(hits, total)
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    assert wilson_interval(hits, total) == pytest.approx(tuple(expected))


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), max_size=30))
def test_kappa_matches_scikit_learn(pairs):
    a, b = [first for first, _ in pairs], [second for _, second in pairs]
    if len({*a, *b}) < 2:
        assert cohen_kappa(a, b) is None
    else:
        assert cohen_kappa(a, b) == pytest.approx(cohen_kappa_score(a, b))


def test_kappa_interval_matches_the_large_sample_formula():
    a, b = ["x"] * 200 + ["y"] * 200, ["x"] * 160 + ["y"] * 200 + ["x"] * 40
    # Agreement is 0.8 and chance 0.5, so the standard error is sqrt(0.8 * 0.2 / 400) / 0.5.
    assert kappa_interval(a, b) == pytest.approx((0.6 - 0.078, 0.6 + 0.078), abs=0.01)


def test_copies_of_a_row_do_not_narrow_the_interval():
    hits = [row % 4 > 0 for row in range(200)]
    once = estimate_share(hits, range(200))
    copied = estimate_share(hits * 8, [*range(200)] * 8)
    assert (copied.value, copied.rows) == (0.75, 1600)
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high), abs=0.015)


def test_a_perfect_score_still_has_an_interval():
    estimate = estimate_share([True] * 400, [row // 8 for row in range(400)])
    assert (estimate.low, estimate.high) == wilson_interval(50, 50)
    assert estimate_share([], []) is None


def test_the_interval_ignores_row_order():
    generator = random.Random(0)
    rows = [(generator.random() < 0.7, generator.randrange(60)) for _ in range(300)]
    forwards, backwards = zip(*rows, strict=True), zip(*rows[::-1], strict=True)
    assert estimate_share(*forwards) == estimate_share(*backwards)


def test_figures_are_repeatable_and_take_dollar_signs_as_text():
    images = io.BytesIO(), io.BytesIO()
    for image in images:
        with png_figure(image, 2, 1) as figure:
            figure.text(0, 0, r"from $5 \nosuchsymbol^ to $6")
    assert images[0].getvalue().startswith(b"\x89PNG")
    assert images[0].getvalue() == images[1].getvalue()


def test_balanced_accuracy_is_scikit_learns():
    from sklearn.metrics import balanced_accuracy_score

    random = np.random.default_rng(0)
    truth, said = random.choice(3, (2, 600), p=[0.7, 0.2, 0.1]).tolist()
    hits = [a == b for a, b in zip(truth, said, strict=True)]
    estimate = balanced_share(hits, truth, [row // 2 for row in range(600)])
    assert estimate.value == pytest.approx(balanced_accuracy_score(truth, said))
    assert 0.02 < estimate.high - estimate.low < 0.15


def test_a_perfect_balanced_accuracy_keeps_a_wide_interval_on_few_rows():
    estimate = balanced_share([True] * 6, list("aabbcc"), [0, 1] * 3)
    assert (estimate.value, estimate.high) == (1, 1)
    assert estimate.low < 0.5
