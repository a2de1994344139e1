"""Text as people type it gives the mutants of the clean text, and keeps its own marks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mutacon
from mutacon.records import splice


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The flat is\xa0cheap.", "The flat is\xa0expensive."),
        ("The library is  open on Saturdays.", "The library is  closed on Saturdays."),
        ("Edda\xa0Lorne defeated Oren\xa0Falk.", "Oren Falk defeated Edda Lorne."),
        ("THE POOL IS OPEN ON MONDAYS.", "THE POOL IS CLOSED ON MONDAYS."),
        ("The exam was easy.[14]", "The exam was difficult.[14]"),
        ("The shares fell.[3]", "The shares rose.[3]"),
        ("Paris is larger than Lyon.²", "Lyon is larger than Paris.²"),
        ("(3) The dog bit the postman.", "(3) The postman bit the dog."),
        ("- The door is **open**.", "- The door is **closed**."),
        ("Guests cant park here.", "Guests can park here."),
    ],
)
def test_the_mutant_keeps_the_marks(mutants, text, expected):
    assert expected in mutants(text)


@pytest.mark.parametrize(
    ("strategy", "positive", "negative"),
    [
        ("word_flip", "The flat is cheap.", "The flat isnt cheap."),
        ("verb_flip", "The club won the match.", "The club didnt win the match."),
        ("verb_flip", "The club won the match.", "The club didn&#8217;t win the match."),
        ("verb_flip", "The board accepted the offer.", "The board didn&rsquo;t accept the offer."),
        (
            "verb_flip",
            "The firm has won the case.",
            "The firm hasnt won the case.",
        ),
    ],
)
def test_a_negative_counts_however_it_is_spelt(mutants, reasons, strategy, positive, negative):
    assert mutants(positive, strategy)
    assert mutants(negative, strategy) == []
    assert "negated" in reasons(negative, strategy)


def test_inline_code_is_never_edited(mutants):
    assert mutants("The `open` flag is enabled, and the `?` operator is fast.") == []
    assert "The `?` operator is slow." in mutants("The `?` operator is fast.")


@given(
    st.sampled_from(["The dog bit the postman.", "The old bridge opened in 1932.", "It is cheap."]),
    st.sampled_from(["", "- ", "(3) ", "• "]),
    st.sampled_from([" ", "  ", "\xa0", "&nbsp;"]),
    st.sampled_from(["", "[1]", "[12][13]", "†"]),
)
def test_marks_and_spaces_change_no_mutant(clean, marker, space, note):
    typed = marker + clean.replace(" ", space) + note
    found = mutacon.mutate([typed])
    assert all(splice(typed, mutant.edits) == mutant.mutant for mutant in found)
    stripped = [m.mutant.removeprefix(marker).removesuffix(note).replace(space, " ") for m in found]
    assert stripped == [mutant.mutant for mutant in mutacon.mutate([clean])] != []
