import pytest

from mutacon.challenge.stances import read_stances
from mutacon.records import LexiconError, LexiconRow


@pytest.mark.parametrize(
    ("text", "label", "claim"),
    [
        ("The mayor is said to have hidden the letters.", "neutral", "The mayor hid the letters."),
        ("The keeper allegedly sold the keys.", "neutral", "The keeper sold the keys."),
        ("A neighbour claims that the fence collapsed.", "neutral", "The fence collapsed."),
        ("The leak may have started in the attic.", "neutral", "The leak started in the attic."),
        ("The bank plans to open a branch.", "neutral", "The bank will open a branch."),
        ("The crew refused to repair the mast.", "contradiction", "The crew repaired the mast."),
        ("The crew refused to repair the mast.", "entailment", "The crew did not repair the mast."),
        ("The pilot managed to land the glider.", "entailment", "The pilot landed the glider."),
        (
            "If you cancel your subscription, we will delete the backups.",
            "neutral",
            "We will delete the backups.",
        ),
        (
            "If you cancel your subscription, we will delete the backups.",
            "neutral",
            "You will not cancel your subscription.",
        ),
        (
            "You can cancel your subscription. We protect your account.",
            "neutral",
            "You will cancel your subscription.",
        ),
    ],
)
def test_a_claim_gets_its_label(labels, text, label, claim):
    assert labels(text, "stance").get(claim) == label


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "A neighbour claims that the fence collapsed. The fence indeed collapsed.",
            "The fence collapsed",
        ),
        ("We believe that honesty is a virtue.", "Honesty is"),
        ("Dizziness may occur after the injection.", "occurs"),
        ("The survey showed that the wall leans.", "The wall leans"),
        (
            "If you pay early, we will send a gift. Otherwise, we will send a card.",
            "We will send a gift",
        ),
    ],
)
def test_a_claim_that_is_odd_or_debatable_is_not_made(labels, text, words):
    assert [claim for claim in labels(text, "stance") if words in claim] == []


def test_the_passage_can_doubt_confirm_or_deny_a_deed(versions):
    claim = "The crew repaired the mast."
    found = versions(claim, claim)
    assert found["The crew managed to repair the mast."] == "entailment"
    assert found["The crew failed to repair the mast."] == "contradiction"
    assert "neutral" in found.values()


def test_a_claim_that_takes_no_not_is_denied_as_a_whole(labels):
    ((claim, label),) = labels("Twelve nurses attended the lecture.", "stance").items()
    assert claim.startswith("It is ")
    assert claim.endswith(" that twelve nurses attended the lecture.")
    assert label == "contradiction"


def test_a_past_change_leaves_the_next_one_open(labels):
    text = "Gross margin fell by 4% in fiscal 2021. Revenue was flat."
    found = labels(text, "stance")
    assert {found[claim] for claim in found if "Gross margin will" in claim} == {"neutral"}
    assert not any("will" in claim for claim in labels(f"{text} We expect a rise.", "stance"))


def test_a_bad_lexicon_line_is_named():
    row = LexiconRow("mine.tsv", 3, {"word": "dream", "use": "verbs", "clause": "open"})
    with pytest.raises(LexiconError, match=r"mine\.tsv, line 3: unknown use 'verbs'"):
        read_stances([row])
