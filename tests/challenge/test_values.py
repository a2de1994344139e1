"""The label logic, checked against what the values allow, point by point."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.challenge.amounts import meaning
from mutacon.challenge.dates import century, days, decade
from mutacon.challenge.values import Range, above, below, between, exactly, label, span
from mutacon.english.places import Direction
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL

POINTS = [Decimal(half) / 2 for half in range(-4, 25)]
numbers = st.integers(0, 10)
ends = st.tuples(numbers, numbers).map(sorted)
ranges = st.one_of(
    numbers.map(exactly),
    numbers.map(above),
    numbers.map(below),
    ends.map(lambda pair: span(*pair)),
    ends.filter(lambda pair: pair[0] < pair[1]).map(lambda pair: between(*pair)),
)
values = st.lists(ranges, min_size=1, max_size=3).map(tuple)
directions = st.sampled_from(Direction)


def points(stretch: Range) -> set[Decimal]:
    return set(filter(stretch.holds, POINTS))


def upward(told, claimed):
    return label(told, claimed, Direction.UP, is_single=True)


@given(ranges, ranges)
def test_a_label_says_whether_the_claim_holds_in_all_some_or_none_of_the_cases(told, claimed):
    holds = {claimed.holds(point) for point in points(told)}
    expected = NEUTRAL if len(holds) == 2 else ENTAILMENT if True in holds else CONTRADICTION
    assert upward((told,), (claimed,)) == expected


@given(ranges, ranges)
def test_under_a_denial_only_a_narrower_value_follows(told, claimed):
    found = label((told,), (claimed,), Direction.DOWN, is_single=True)
    assert found == (ENTAILMENT if points(claimed) <= points(told) else NEUTRAL)


@given(ranges, ranges, st.booleans())
def test_a_place_with_no_direction_gives_only_the_same_value_or_a_clash(told, claimed, is_single):
    found = label((told,), (claimed,), Direction.NEITHER, is_single=is_single)
    assert found != NEUTRAL
    assert (found == ENTAILMENT) == (points(told) == points(claimed))


@given(values, values, directions)
def test_a_place_with_several_values_is_never_contradicted(told, claimed, direction):
    assert label(told, claimed, direction, is_single=False) != CONTRADICTION


@given(values, values)
def test_contradiction_is_mutual(one, other):
    assert (upward(one, other) == CONTRADICTION) == (upward(other, one) == CONTRADICTION)


@given(values, values, directions)
def test_a_label_holds_under_every_reading(told, claimed, direction):
    each = {label((a,), (b,), direction, is_single=True) for a in told for b in claimed}
    expected = each.pop() if len(each) == 1 else None
    assert label(told, claimed, direction, is_single=True) == expected


@given(st.integers(1001, 2020))
def test_a_year_lies_in_its_decade_and_century_and_not_in_the_next(year):
    assert upward((days(year),), decade(year).value) == ENTAILMENT
    assert upward((days(year),), decade(year + 10).value) == CONTRADICTION
    assert upward((days(year),), century(year).value) == (ENTAILMENT if year % 100 else None)


@pytest.mark.parametrize(
    ("told", "claimed", "expected"),
    [
        (("about", 200), ("more than", 150), ENTAILMENT),
        (("about", 200), ("", 205), None),
        (("about", 200), ("more than", 195), None),
        (("more than", 300), ("more than", 400), NEUTRAL),
        (("more than", 3), ("at least", 4), None),
        (("at most", 5), ("more than", 5), CONTRADICTION),
    ],
)
def test_the_edges_of_amounts(told, claimed, expected):
    assert upward(*(meaning(side, Decimal(n)) for side, n in (told, claimed))) == expected
