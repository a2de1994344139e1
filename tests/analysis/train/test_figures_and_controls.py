import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.analysis.train.intensity.controls import KINDS, choose_controls, shorten
from mutacon.analysis.train.intensity.data import MUTANT, ScoredPair
from mutacon.analysis.train.intensity.figures import closeness, compare, strategy_means


def pair(strategy="word_flip", score=1.0, text="It is hot.", held_out=False):
    return ScoredPair(text, "It is cold.", MUTANT, strategy, held_out, score)


def test_closeness():
    assert closeness([0.1, 0.6, 0.9], [0.2, 0.4, 0.3], 0.35) == pytest.approx(
        {"mean_absolute_error": 0.3, "spearman": 0.5, "agreement": 2 / 3}
    )
    assert closeness([0.1, 0.9], [0.5, 0.5], 0.5)["spearman"] is None


def test_the_baseline_knows_only_the_training_rows():
    train = [pair("a", 0.2), pair("a", 0.4), pair("b", 0.9)]
    assert strategy_means(train, [pair("a", 1.0), pair("new", 0.0)]) == pytest.approx([0.3, 0.5])


def test_controls_do_not_flatter_the_figure_for_mutants():
    names = ("kind", "strategy", "contradiction_score", "student", "baseline")
    rows = [
        (MUTANT, "a", 0.9, 0.8, 0.9),
        (MUTANT, "a", 0.8, 0.9, 0.9),
        ("identical", None, 0, 0, 0),
    ]
    figures = compare([dict(zip(names, row, strict=True)) for row in rows], 0.5)
    assert figures["mutants"]["student"]["spearman"] == pytest.approx(-1)
    assert figures["all"]["student"]["spearman"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("text", "shorter"),
    [
        ("The mill (a ruin) stands alone.", "The mill stands alone."),
        ("The mill burned down, and the miller left.", "The mill burned down."),
        ("The mill burned down in the winter.", "The mill burned down."),
        ("Owls hunt at night.", None),
    ],
)
def test_shorten(text, shorter):
    assert shorten(text) == shorter


@given(st.lists(st.booleans(), max_size=12), st.integers(0, 99))
def test_no_control_crosses_the_split(sides, seed):
    pairs = [pair(text=f"Ship {n} sank in the bay.", held_out=side) for n, side in enumerate(sides)]
    controls = choose_controls(pairs, len(KINDS), seed)
    assert len(controls) >= 3 * len(pairs)
    for control in controls:
        assert {sides[int(text.split()[1])] for text in control[:2]} == {control.held_out}
    assert choose_controls(pairs[::-1], len(KINDS), seed) == controls
