import pytest


@pytest.mark.parametrize(
    ("text", "label", "claim"),
    [
        ("Sales rose in the spring.", "entailment", "Sales rose in the spring."),
        ("Sales rose in the spring.", "contradiction", "Sales did not rise in the spring."),
        ("Sales rose in the spring.", "contradiction", "Sales fell in the spring."),
        ("Sales rose in the spring.", "entailment", "Sales did not fall in the spring."),
        ("The mill was built in 1820.", "entailment", "The mill was not built before 1820."),
        ("The deposit is not refundable.", "contradiction", "The deposit is refundable."),
        (
            "There was no significant difference between the groups.",
            "contradiction",
            "There was a significant difference between the groups.",
        ),
        ("No complications were observed.", "contradiction", "Complications were observed."),
        (
            "There was a difference between the wards.",
            "contradiction",
            "There was no difference between the wards.",
        ),
    ],
)
def test_a_claim_gets_its_label(labels, text, label, claim):
    assert labels(text, "lexical").get(claim) == label


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Sales rose in the spring.", "not rise in the autumn"),
        ("The mill was sold in 1851.", "not sold after"),
        ("Two sailors left the ship.", "not leave"),
        ("The bridge may collapse.", "not"),
        ("Guests must not smoke in the rooms.", "must smoke"),
        ("Visitors must at all times wear a badge.", "not"),
        ("The crew built a raft that carried 40 people.", "not build"),
        ("Any member can use the pool.", "cannot"),
    ],
)
def test_a_claim_that_is_odd_or_debatable_is_not_made(labels, text, words):
    assert [claim for claim in labels(text, "lexical") if words in claim] == []


def test_the_passage_can_deny_the_claim(versions):
    found = versions("The committee approved the budget.", "The committee approved the budget.")
    assert found["The committee did not approve the budget."] == "contradiction"
    assert found["The committee rejected the budget."] == "contradiction"


@pytest.mark.parametrize(
    "rest", ["The budget paid for a new pool.", "This angered the mayor.", "Later, it approved it."]
)
def test_a_fact_that_the_passage_builds_on_is_not_edited(versions, rest):
    claim = "The committee approved the budget."
    assert "contradiction" not in versions(f"{claim} {rest}", claim).values()
