import pytest

from mutacon.challenge.details.predicates import Predicates
from mutacon.records import LexiconError, LexiconRow

ACCOUNTS = "The credit facility expires in 2027. Revenue and operating income rose."


def of_the_facility(labels, text):
    found = labels(text, "detail").items()
    return {claim: label for claim, label in found if "facility" in claim and "expire" not in claim}


def test_an_unstated_predicate_is_open_with_and_without_not(labels):
    found = of_the_facility(labels, ACCOUNTS)
    assert set(found.values()) == {"neutral"}
    assert sorted(" not " in claim for claim in found) == [False, True]


def test_a_word_that_could_settle_it_rules_the_line_out(labels):
    assert of_the_facility(labels, f"{ACCOUNTS} A penalty applies.") == {}


def test_a_noun_in_another_topic_has_another_sense(labels):
    assert of_the_facility(labels, "The facility treats the patients after surgery.") == {}


def test_a_bad_lexicon_line_is_named():
    row = LexiconRow("mine.tsv", 4, {"noun": "loan", "topic": "mony", "predicates": "be large"})
    with pytest.raises(LexiconError, match=r"mine\.tsv, line 4: unknown topic 'mony'"):
        Predicates([row])
