import pytest


@pytest.mark.parametrize(
    ("text", "label", "claim"),
    [
        (
            "Ann Reed defeated Paul Marsh in 1990.",
            "entailment",
            "Paul Marsh was defeated by Ann Reed in 1990.",
        ),
        (
            "Ann Reed defeated Paul Marsh in 1990.",
            "contradiction",
            "Paul Marsh defeated Ann Reed in 1990.",
        ),
        (
            "Ann Reed defeated Paul Marsh in 1990.",
            "contradiction",
            "Ann Reed was defeated by Paul Marsh in 1990.",
        ),
        ("Results: The vaccine reduced fever.", "entailment", "Fever was reduced by the vaccine."),
        (
            "Mortality was higher in men than in women.",
            "contradiction",
            "Mortality was higher in women than in men.",
        ),
        (
            "Mortality was higher in men than in women.",
            "entailment",
            "Mortality was lower in women than in men.",
        ),
        (
            "The rate was 5% in Kent and 7% in Fife.",
            "contradiction",
            "The rate was 7% in Kent and 5% in Fife.",
        ),
        (
            "The Alder is longer than the Brenn.",
            "entailment",
            "The Brenn is shorter than the Alder.",
        ),
    ],
)
def test_a_claim_gets_its_label(labels, text, label, claim):
    assert labels(text, "role").get(claim) == label


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The committee approved the budget.", "approved the committee"),
        ("Ann Reed married Paul Marsh.", "Marsh married"),
        ("The rate rose from 5% in Kent to 7% in Fife.", "7% in Kent"),
        ("Every judge reviewed a case.", "reviewed by"),
        ("Mortality may be higher in men than in women.", "in women than"),
    ],
)
def test_a_claim_that_is_odd_or_debatable_is_not_made(labels, text, words):
    assert [claim for claim in labels(text, "role") if words in claim] == []


def test_the_passage_can_exchange_the_parties(versions):
    claim = "Ann Reed defeated Paul Marsh in 1990."
    assert versions(claim, claim)["Paul Marsh defeated Ann Reed in 1990."] == "contradiction"
