"""A number that the rest of its sentence fixes is left alone."""

import pytest

from mutacon.english.leaning.figures import is_free_figure
from mutacon.english.quantities import find_quantities

# number | where it is free | where it is fixed | reason
CASES = """
two | The island has two towns. | The island has two towns, Dorn and Kessel. | count_listed
two | She won two medals. | She won two medals, a gold and a bronze. | count_listed
three | It has three wings. | It has three wings: east, west and south. | count_listed
three | It runs for three days. | It runs for three days, from Friday to Sunday. | span_dated
five | He ruled for five years. | He ruled for five years, from 1990 to 1995. | span_dated
80 | Of the 80 patients, 20 had a rash. | Of the 80 patients, 20 (25%) had a rash. | figure_computed
40 | It costs $40, or $80 with a case. | It costs $40, half the old price of $80. | figure_computed
30 | We have 30 boys and 20 girls. | We have 50 pupils, 30 boys and 20 girls. | figure_computed
10 | Sales rose 10% to $55m. | Sales rose 10%, from $50m to $55m. | figure_computed
6 | We sold 6 vans at $2,000 each. | We sold 6 vans at $2,000 each, for $12,000. | figure_computed
25 | It closed on 25 December. | It closed on Christmas Day, 25 December. | named_day
4 | It opened on 4 July. | It opened on 4 July, Independence Day. | named_day
thirty | Pay within thirty days. | Pay within thirty (30) days. | figure_restated
"""


@pytest.mark.parametrize("line", CASES.strip().split("\n"))
def test_a_fixed_figure_is_not_free(read, line):
    number, free, fixed, reason = line.split(" | ")

    def reasons(text):
        sentence = read(text)
        quantities = find_quantities(sentence)
        (figure,) = (one for one in quantities if one.numeral.text == number)
        is_free = is_free_figure(sentence, figure, [one for one in quantities if one is not figure])
        found = [noted.name for noted, _ in sentence.take_refusals()]
        assert is_free == (not found)
        return found

    assert reasons(free) == []
    assert reasons(fixed) == [reason]
