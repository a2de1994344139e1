import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.english.text.markup import evenly_spaced, without_marks, without_typed_markup
from mutacon.english.text.passages import cut_passages
from mutacon.english.text.prose import Prose
from mutacon.english.text.screening import is_scrap, reason_to_drop

MARKED = """\
The **red** door is _open_.
The red [door](https://example.org/a_(b) "A door") is open.
<p>The red door is open.</p>
## The red door is open.
> 1. The red door is open.
(iv) The red door is open.
•The red door is open.
*The red door is open.
2.1 The red door is open.
The red door [Lee84] is open [RFC 9999].
The red door is open.[3][citation needed]
The red door [1, 4–6] is open.²
The red door is open (Lee et al., 2019; van Dam & Roy, 2020a).
The red&nbsp;door is op&#101;n."""
PLAIN = """\
It is 2 * 3 * 4, and a_b_c is __init__.
J. Smith left.
3.5 Million people left.
1990. It was a good year.
-5 is cold.
The range [0, 1] holds a[3], as shown in [4].
It agrees with [3], and is faster than [4].
The room has 20 m², or 10³ times more.
R&D; the rest is AT&T.
He [sic] left (in May, 1990) for Rome (March, 2001).
It  is\xa0open."""


def cleaned(text):
    return without_marks(without_typed_markup(Prose(text)))


@pytest.mark.parametrize("text", MARKED.splitlines())
def test_markup_goes(text):
    assert cleaned(text).text == "The red door is open."


@pytest.mark.parametrize("text", PLAIN.splitlines())
def test_what_only_looks_like_markup_stays(text):
    assert cleaned(text).text == text


WORDS = st.lists(st.sampled_from(["It", "is.", "**big**", "[3]", "&amp;", " ", "- ", "\xad"]))


@given(WORDS, st.sampled_from(["**a**", "a[3]", "&amp;", "a. B", "a  b"]), WORDS)
def test_inline_code_is_never_changed_or_cut(before, code, after):
    prose = evenly_spaced(cleaned(" ".join([*before, f"`{code}`", *after])))
    passages = cut_passages(prose.text, 3, prose.code)
    assert [it.text[start:end] for it in passages for start, end in it.code] == [code]


def test_a_long_paragraph_is_cut_between_sentences():
    passages = cut_passages(
        " It is open.  It is big. It is very, very old indeed, too. We left. ", 6
    )
    assert [it.text for it in passages] == [
        "It is open.  It is big.",
        "It is very, very old indeed, too.",
        "We left.",
    ]
    assert passages[0].sentences == ((0, 11), (13, 23))
    assert cut_passages(" \n", 6) == []


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("Refunds are paid within five days", True),
        ("Every plan covers the cost of repairs;", True),
        ("The program prints this error:", True),
        ("Here are the steps that you should take:", True),
        ("We put the sizes inside round brackets:", True),
        ("All printed tickets show:", False),
        ("By signing, you confirm that", False),
        ("Buyer’s Handling of Returns.", False),
        ("iPhones ship with a cable.", True),
        ("The fees for members include:", False),
        ("Rights of Authorized Affiliates.", False),
        ("Data that is public", False),
        ("Any damage to goods kept by the carrier;", False),
        ("Prices rose by a third;", True),
        ("have sole responsibility for the data.", False),
        ("You agree to abide by the rules; and", False),
    ],
)
def test_a_document_keeps_only_whole_items(text, is_kept):
    assert (reason_to_drop(text, 1000) is None and not is_scrap(text)) == is_kept
