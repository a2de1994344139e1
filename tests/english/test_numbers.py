from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.english.numbers import find_numbers, is_year, month_number, read_number


@pytest.mark.parametrize(
    ("source", "value", "written"),
    [
        ("1820", 1821, "1821"),
        ("1,200", 1300, "1,300"),
        ("1,000", 900, "900"),
        ("3.50", Decimal("3.9"), "3.90"),
        ("07", 8, "08"),
        ("21st", 22, "22nd"),
        ("10th", 11, "11th"),
        ("twenty-one", 22, "twenty-two"),
        ("Twenty", 21, "Twenty-one"),
        ("THIRD", 4, "FOURTH"),
    ],
)
def test_a_new_value_keeps_the_format(source, value, written):
    assert read_number(source).write(value) == written


@pytest.mark.parametrize("text", ["", "2.4.1", "1,20", "3/4", "2th", "²", "٣", "9" * 40, "dozen"])
def test_other_text_is_no_number(text):
    assert read_number(text) is None


@pytest.mark.parametrize(
    ("source", "other"),
    [("Twelve", "12"), ("12", "twelve"), ("3rd", "third"), ("third", "3rd"), ("2.5", None)],
)
def test_words_and_digits_convert(source, other):
    assert read_number(source).in_other_form() == other


@pytest.mark.parametrize(("source", "place"), [("1,200", "100"), ("3.50", "0.01"), ("47", "1")])
def test_precision_is_the_last_significant_place(source, place):
    assert read_number(source).precision == Decimal(place)


def test_numbers_are_found_in_running_text():
    text = "Twenty-one A380s flew at 2:30 on the 3rd, at 1,050km/h, with version 2.4.1."
    assert [text[start:end] for start, end, _ in find_numbers(text)] == [
        "Twenty-one",
        "3rd",
        "1,050",
    ]


@given(st.sampled_from(["7", "1,200", "2.50", "4th", "six", "Ninth"]), st.integers(0, 99))
def test_what_is_written_reads_back(source, value):
    numeral = read_number(source)
    again = read_number(numeral.write(value))
    assert (again.value, again.ordinal) == (value, numeral.ordinal)


@pytest.mark.parametrize("word", ["1066", "1820s", "1820's", "1820–24", "2019/20", "2099"])
def test_a_year_is_known_by_its_form(word):
    assert is_year(word)


@pytest.mark.parametrize("word", ["25000", "2500", "0800", "1,820", "1820.5", "1080i", "861"])
def test_other_figures_are_no_years(word):
    assert not is_year(word)


def test_months_are_numbered():
    assert [month_number(word) for word in ("may", "sept", "dec", "mayor")] == [5, 9, 12, None]


def test_a_minus_sign_belongs_to_its_number():
    text = "It fell to -6 (−0.4), after a 3-6 loss, a 3 -6 loss and pages 10–12."
    assert [numeral.text for _, _, numeral in find_numbers(text) if numeral.value < 0] == [
        "-6",
        "−0.4",
    ]
    assert next(find_numbers("−0.4"))[2].write(Decimal("-0.5")) == "−0.5"
