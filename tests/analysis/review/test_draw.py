from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from mutacon.analysis.review.draw import draw
from mutacon.records import LABELS, Pair


def population(**sizes):
    return [
        Pair(f"{name} {i}", "b", None, name) for name, size in sizes.items() for i in range(size)
    ]


def test_rare_strategies_get_their_minimum_and_the_rest_follow_the_shares():
    _, sample = draw(population(big=600, small=200, rare=10, rarest=2), 47, 5, seed=0)
    assert Counter(p.kind for p in sample) == {"big": 30, "small": 10, "rare": 5, "rarest": 2}


def test_the_order_gives_no_strategy_away_and_the_seed_changes_the_sample():
    pairs = population(big=900, rare=20)
    _, sample = draw(pairs, 100, 20, seed=0)
    assert 5 <= sum(pair.kind == "rare" for pair in sample[:50]) <= 15
    assert set(draw(pairs, 100, 20, seed=1)[1]) != set(sample)


@given(st.integers(0, 30), st.integers(0, 30), st.integers(1, 70), st.integers(0, 9), st.randoms())
def test_a_sample_has_its_size_whatever_the_order(first, second, size, minimum, random):
    pairs = population(first=first, second=second)
    counts, sample = draw(pairs, size, minimum, seed=0)
    assert len(set(sample)) == min(size, first + second)
    random.shuffle(pairs)
    assert draw(pairs, size, minimum, seed=0) == (counts, sample)


def test_no_two_rows_of_a_group_are_drawn_and_every_label_is():
    pairs = [
        Pair(f"passage {group}", label, label, "bound", group_id=str(group))
        for group in range(30)
        for label in LABELS
    ]
    _, sample = draw(pairs, 60, 5, seed=0)
    assert len({pair.group_id for pair in sample}) == len(sample) == 30
    assert {pair.label for pair in sample} == set(LABELS)
