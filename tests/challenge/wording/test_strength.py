import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.challenge.scales import Degree, read_scales, relation
from mutacon.records import LexiconError, LexiconRow

RANGES = st.lists(st.integers(0, 100), min_size=2, max_size=2).map(sorted)
RULE = "We store your invoices. Your subscription includes telephone support."


@pytest.mark.parametrize(
    ("text", "label", "claim"),
    [
        ("Most tenants pay by card.", "neutral", "All tenants pay by card."),
        ("Most tenants pay by card.", "entailment", "Some tenants pay by card."),
        ("Most tenants pay by card.", "contradiction", "No tenants pay by card."),
        ("The pump often leaks oil.", "neutral", "The pump always leaks oil."),
        ("The pump often leaks oil.", "contradiction", "The pump never leaks oil."),
        (
            "Tenants must register their bicycles.",
            "entailment",
            "Tenants are allowed to register their bicycles.",
        ),
        (
            "Tenants must register their bicycles.",
            "contradiction",
            "Tenants do not have to register their bicycles.",
        ),
        (
            "Guests can book a table by calling the desk.",
            "neutral",
            "Guests can book a table only by calling the desk.",
        ),
        ("Some rooms on the top floor have balconies.", "entailment", "Some rooms have balconies."),
        ("All rooms on the top floor have balconies.", "neutral", "All rooms have balconies."),
        ("The shop sells candles, lamps and mirrors.", "entailment", "The shop sells lamps."),
        (
            "The shop sells candles, lamps and mirrors.",
            "contradiction",
            "The shop sells only candles.",
        ),
        (
            "The shop sells candles, lamps and mirrors.",
            "contradiction",
            "The shop does not sell mirrors.",
        ),
        (
            "The city council carefully reviewed the contracts before the election.",
            "entailment",
            "The city council reviewed the contracts.",
        ),
    ],
)
def test_a_claim_gets_its_label(labels, text, label, claim):
    assert labels(text, "strength").get(claim) == label


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Most tenants pay by card, but others pay in cash.", "All tenants"),
        ("No complications were observed.", "All complications"),
        ("Guests must not smoke in the rooms.", "Guests have to"),
        ("The shop sells tea and coffee cups.", "sells tea."),
        ("The shop sells candles or lamps.", "sells lamps"),
        (
            "The council never reviewed the contracts before the election.",
            "reviewed the contracts.",
        ),
        ("Copper has a high melting point.", "always"),
    ],
)
def test_a_claim_that_is_odd_or_debatable_is_not_made(labels, text, words):
    assert [claim for claim in labels(text, "strength") if words in claim] == []


def test_a_practice_need_not_always_have_held(labels, versions):
    found = labels(RULE, "strength")
    assert found["We have always stored your invoices."] == "neutral"
    assert found["We no longer store your invoices."] == "contradiction"
    edited = versions(RULE, "We have always stored your invoices.")
    assert edited == {
        RULE.replace("store", "have always stored"): "entailment",
        RULE.replace("store", "have not always stored"): "contradiction",
    }


def test_a_passage_that_tells_of_a_change_leaves_no_history_open(labels):
    found = labels(f"{RULE} We previously kept no records.", "strength")
    assert "We have always stored your invoices." not in found


def test_the_passage_takes_each_degree_in_turn(versions):
    found = versions("Most tenants pay by card.", "Most tenants pay by card.")
    assert found["All tenants pay by card."] == "entailment"
    assert found["Some tenants pay by card."] == "neutral"
    assert found["No tenants pay by card."] == "contradiction"


@given(said=RANGES, claimed=RANGES)
def test_a_label_agrees_with_the_cases_that_two_degrees_allow(said, claimed):
    label = relation(*(Degree("amount", "", *ends, True) for ends in (said, claimed)))
    told, asked = (set(range(low, high + 1)) for low, high in (said, claimed))
    true = "entailment" if told <= asked else "neutral" if told & asked else "contradiction"
    assert label in (true, None)


def test_a_bad_lexicon_line_is_named():
    cells = {"scale": "amount", "words": "most", "least": "90", "most": "60"}
    with pytest.raises(LexiconError, match=r"mine\.tsv, line 2: .*`least` is the lower"):
        read_scales([LexiconRow("mine.tsv", 2, cells)])
