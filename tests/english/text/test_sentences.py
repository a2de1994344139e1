import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.english.text.screening import reason_to_drop
from mutacon.english.text.splitting import split_sentences
from mutacon.english.text.unwrapping import unwrap
from mutacon.pipeline.sources.files import SAMPLE_PATH

SAMPLE = SAMPLE_PATH.read_text(encoding="utf-8").splitlines()

# | marks the end of a sentence.
PARAGRAPHS = """\
Dr. Smith lives on Main St. in Boston.|He is rich.
He joined the U.S. Army in 1990.
He said the U.S. Army was large.
The bill passed in the U.S. Senate was vetoed.
He joined the U.S. Army based in Texas.
The law signed by John F. Kennedy was popular.
He moved to the U.S.|Mary stayed at home.
She works for Acme Inc.|Profits rose last year.
Acme Inc. Chairman Bob Lee resigned.
We chose plan B.|Costs fell sharply.
So did I.|Tom left.
the shop is open.|prices are low.
i love it!|great phone.
Is it in Paris?|Tom thinks so.
Yahoo! Mail was sold in 2017.
He said "Stop."|Tom left.
"Why?" Tom asked.
He said, "It is open. It is big."
It is open.|(It is big.)|We left.
It is open.[citation needed]|It is big.¹|It is old.12|We left.
It is open...|Tom left.
**It is open.**|*Tom* left. 😀|— Ann stayed.
E. coli grows fast.|S. aureus does not.|p53 was found.
See Fig. 3 and Smith et al. (2010) for more.
It costs $3.50.|That is cheap.
It is 5 ft. long and approx. ten miles away.
It ended at 5 p.m.|Tom left.
The mill is in Salem, Ore. and it is old.
We met on Wed. Mar. 3 in Rome.|She sat.|Tom stood.
Lt. Cdr. Ray thanked Chas. Lee.
The band Panic! At The Disco toured.
Wages rose in the U.K.|Prices fell.
See Roe v. Wade, 410 U.S. 113."""

SENTENCES = """\
Dogs bark.
It rained
a man is riding a horse
Two dogs play in the snow
Salmon swim upstream.
The top 10% now take the rest.
Lee read it.
Dan wasn't leaving.
Imatinib inhibits BCR-ABL.
Kinases phosphorylate serine residues.
THE TENANT SHALL PAY THE RENT.
Call foo() before you close the file.
If p < 0.05, the result is significant.
José García visited São Paulo.
The résumé was naïve.
The word 猫 means cat.
Le Corbusier designed La Tourette.
Men die young.
=SUM adds the numbers in a column.
The cost is ${oc.env:HOME} dollars.
import taxes rose sharply last year.
See https://example.org/a_b?x=1 for the full list."""

DROPPED = {
    "fragment": [
        "Table of Contents",
        "The big red house.",
        "In the morning.",
        "Terms and conditions",
        "Higher prices and lower wages",
        "which was built in 1990",
        "and then the",
        "1234",
    ],
    "code": [
        "def foo(x): return x + 1",
        "for (int i = 0; i < n; i++) {",
        'print("The door is open.")',
        "assert result is not None",
        "for item in items:",
        "select name from users where age > 30;",
        '<div class="a">It is open</div>',
        '{"a": 1, "b": true}',
        'git commit -m "The door is open"',
    ],
    "not_english": [
        "Das Haus wurde 1820 gebaut.",
        "La porte est ouverte.",
        "Madrid tiene 3 millones de habitantes.",
        "Hij was in 1990 in Amsterdam geboren.",
        "Koira puri postinkantajaa.",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
        "Собака укусила почтальона.",
        "狗咬了邮递员。",
    ],
    "garbled": ["The cafÃ© is open.", "It is \x00open."],
    "too_long": ["It is " + "very " * 200 + "big."],
}


@pytest.mark.parametrize("paragraph", PARAGRAPHS.splitlines())
def test_sentences_end_where_a_reader_ends_them(paragraph):
    assert split_sentences(paragraph.replace("|", " ")) == paragraph.split("|")


@pytest.mark.parametrize("sentence", SENTENCES.splitlines())
def test_an_english_sentence_passes(sentence):
    assert reason_to_drop(sentence, 1000) is None


@pytest.mark.parametrize(("reason", "text"), [(r, t) for r, all_ in DROPPED.items() for t in all_])
def test_anything_else_is_dropped_under_its_reason(reason, text):
    assert {reason_to_drop(part, 1000) for part in split_sentences(text)} == {reason}


def test_a_check_can_be_switched_off():
    assert reason_to_drop("Table of Contents", 1000, keep=["fragment"]) is None


def test_the_sample_survives_as_one_paragraph():
    assert split_sentences(" ".join(SAMPLE)) == SAMPLE
    assert [text for text in SAMPLE if reason_to_drop(text, 1000)] == []


@pytest.mark.parametrize("width", [30, 72, 100])
def test_wrapped_prose_is_joined_again(width):
    paragraphs = ["A Heading", " ".join(SAMPLE[:7]), " ".join(SAMPLE[7:12])]
    wrapped = "\n\n".join(textwrap.fill(text, width, break_on_hyphens=False) for text in paragraphs)
    lines = [(number, line) for number, line in enumerate(wrapped.splitlines()) if line]
    assert [text for _, text in unwrap(lines, "auto")] == paragraphs


@pytest.mark.parametrize("lines", [SAMPLE, [text.lower().rstrip(".") for text in SAMPLE]])
def test_one_sentence_a_line_is_left_alone(lines):
    assert list(unwrap(enumerate(lines), "auto")) == list(enumerate(lines))


def test_uneven_lines_that_stop_in_mid_phrase_are_joined():
    lines = ["The long bridge over the river was opened by", "Queen Mary. It is made of", "stone."]
    assert list(unwrap(enumerate(lines), "auto")) == [(0, " ".join(lines))]


def test_a_word_broken_by_a_hyphen_is_mended():
    lines = ["The long and well-", "known bridge was de-", "stroyed in 1990."]
    mended = "The long and well-known bridge was destroyed in 1990."
    assert list(unwrap(enumerate(lines), True)) == [(0, mended)]


PIECES = st.sampled_from([". ", "? ", '"', "(", ")", " ", "U.S", "It is", "Tom", "…", "5", "´"])


@given(st.lists(PIECES | st.text(st.characters(exclude_characters="\u200b\ufeff"))).map("".join))
def test_splitting_loses_only_spaces_and_screening_takes_any_text(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert {reason_to_drop(sentence, 1000) for sentence in sentences} <= {None, *DROPPED}
