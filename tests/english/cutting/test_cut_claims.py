import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.challenge.reading import sentence_extents
from mutacon.english.claims import cut_claims
from mutacon.english.passage import Passage
from mutacon.english.places import Direction, can_edit, direction
from mutacon.english.topics import topic_of
from mutacon.records import splice


@pytest.fixture(scope="module")
def passage(read):
    def parsed(text):
        extents = sentence_extents(text)
        return Passage(text, extents, [read(text[start:end]) for start, end in extents])

    return parsed


@pytest.fixture(scope="module")
def cut(passage):
    return lambda text: cut_claims(passage(text))


def word_of(claim, text):
    return next(word for word in claim.tokens if word.text == text)


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (
            "Although the harbour froze, the ferry sailed on Monday.",
            ["The ferry sailed on Monday.", "The harbour froze."],
        ),
        (
            "The mill was built in 1820 and was sold in 1851.",
            ["The mill was built in 1820.", "The mill was sold in 1851."],
        ),
        (
            "Nora Vance, who studied in Turin, designed the bridge.",
            ["Nora Vance designed the bridge.", "Nora Vance studied in Turin."],
        ),
        (
            "Otto Lind, a Danish painter, bought the farm.",
            ["Otto Lind bought the farm.", "Otto Lind was a Danish painter."],
        ),
        (
            "The ferry sailed; the train stayed in the station.",
            ["The ferry sailed.", "The train stayed in the station."],
        ),
        (
            "The audit showed that the ledger contained errors.",
            ["The audit showed that the ledger contained errors.", "The ledger contained errors."],
        ),
        (
            "Nora Vance moved to Paris. She opened a shop.",
            ["Nora Vance moved to Paris.", "Nora Vance opened a shop."],
        ),
        ("However, the museum also sells maps (mostly old ones).", ["The museum sells maps."]),
        ("Results: The vaccine reduced fever.", ["The vaccine reduced fever."]),
        ("This agreement covers repairs.", ["The agreement covers repairs."]),
        (
            "The council closed the pool, which angered the swimmers.",
            ["The council closed the pool."],
        ),
    ],
)
def test_a_sentence_gives_the_claims_that_it_asserts(cut, text, claims):
    assert [claim.text for claim in cut(text).claims] == claims


@pytest.mark.parametrize(
    "text",
    [
        "If the wind drops, the race starts and the crowd cheers.",
        "A neighbour claims that the fence collapsed.",
        "The parcel went by sea or came by air.",
        "Tenants who paid late lost the deposit.",
        "The editor helped write and publish the book.",
        "Each panel reports to one (or more) of the ministries.",
        "Members may vote, unless the chair objects.",
    ],
)
def test_no_part_is_cut_that_does_not_hold_by_itself(cut, text):
    assert [claim.text for claim in cut(text).claims] == [text]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Did the ferry sail?", "not_a_statement"),
        ("Close the valve.", "not_a_statement"),
        ("the tenant pays the deposit.", "part_of_a_list"),
        ("We will close an account in these cases:", "leads_in"),
        ("They sold the boat.", "unnamed_subject"),
        ("The latter sank in a storm.", "unnamed_subject"),
        ("The owner repaired such engines.", "points_outside"),
        ("Doctors should explain the risk to them.", "points_outside"),
        ("Only 38% answered the letter.", "unnamed_subject"),
        ("If you do, we will send a card.", "points_outside"),
        ("Rental Income Rental income rose sharply.", "unclear_parse"),
        ("The new wing would house the archive.", "hypothetical"),
    ],
)
def test_a_clause_that_cannot_stand_alone_is_counted(cut, text, reason):
    cuts = cut(text)
    assert (cuts.claims, dict(cuts.refusals)) == ([], {reason: 1})


def test_a_second_subject_is_not_dropped(cut):
    claims = cut("The lease, together with the inventory, represents the whole contract.").claims
    assert "The lease represents the whole contract." not in [claim.text for claim in claims]


def test_a_run_in_title_is_no_claim(cut):
    claims = cut("Cash flows from lending: The bank repaid the loan.").claims
    assert not any("Cash flows" in claim.text for claim in claims)


def test_a_pronoun_with_two_candidates_is_not_named(cut):
    claims = cut("Nora Vance met Edith Crane in Paris. She opened a shop.").claims
    assert [claim.text for claim in claims][1:] == ["She opened a shop."]


def test_evidence_shows_the_clause_and_its_subject(cut):
    text = "Nora Vance moved to Paris. She opened a shop."
    shown = [text[start:end] for start, end in cut(text).claims[1].evidence]
    assert shown == ["Vance", "opened a shop"]


def test_an_edit_outside_the_claim_is_refused(cut):
    first, second = cut("The mill was built in 1820 and was sold in 1851.").claims
    with pytest.raises(ValueError, match="outside the claim"):
        first.render([second.sentence.replace(word_of(second, "1851"), "1860")])


@given(year=st.integers(1000, 2100))
def test_one_edit_fits_both_the_claim_and_the_passage(cut, year):
    text = "The town grew. However, the mill, which stood idle, was sold in 1851."
    claim = next(claim for claim in cut(text).claims if "1851" in claim.words)
    edits = [claim.sentence.replace(word_of(claim, "1851"), str(year))]
    assert claim.render(edits) == f"The mill was sold in {year}."
    edited = splice(text, claim.passage.edits(claim.sentence, edits))
    assert edited == text.replace("1851", str(year))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The firm hired staff in 1990.", Direction.UP),
        ("The firm did not hire staff in 1990.", Direction.DOWN),
        ("The firm hired all the staff who applied in 1990.", Direction.NEITHER),
    ],
)
def test_inferences_turn_round_under_not(cut, text, expected):
    (claim,) = cut(text).claims
    assert direction(claim, word_of(claim, "1990")) is expected


def test_only_what_is_stated_once_can_be_edited(cut):
    claim = cut("The mill opened in 1820 near Ely. The inn closed in 1820.").claims[0]
    assert not can_edit(claim, word_of(claim, "1820"))
    assert can_edit(claim, word_of(claim, "Ely"))


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("The patients began treatment after surgery.", "study"),
        ("Revenue and operating income rose in fiscal 2021.", "money"),
        ("The function `parse` returns an integer.", "code"),
        ("Your subscription ends when you close your account.", "terms"),
        ("The ferry sailed on Monday.", "general"),
        ("The patient paid the tax.", None),
    ],
)
def test_the_topic_needs_a_clear_lead(passage, text, topic):
    assert topic_of(passage(text)) == topic
