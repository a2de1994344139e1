"""Agreement, a/an and capitals after an edit."""

import pytest

from mutacon.english.agreement import Number, agree, number_of
from mutacon.english.repair import apply_edits
from mutacon.records import Edit, splice


def word_of(sentence, text):
    return next(word for word in sentence.tokens if word.text == text)


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("It is a legal move.", "legal", "illegal", "It is an illegal move."),
        ("It is an unusual sight.", "unusual", "usual", "It is a usual sight."),
        ("He is a dishonest man.", "dishonest", "honest", "He is an honest man."),
        ("It took a 7-hour trip.", "7", "8", "It took an 8-hour trip."),
        ("An old man came.", "old", "young", "A young man came."),
        ("They sell vitamin A tablets.", "tablets", "oil", "They sell vitamin A oil."),
        ("Before the vote, she left.", "Before", "after", "After the vote, she left."),
        ("The town has 1 school.", "1", "2", "The town has 2 schools."),
        ("Two trains stop here.", "Two", "one", "One train stops here."),
        ("There is one bridge.", "one", "two", "There are two bridges."),
    ],
)
def test_a_replacement_is_repaired(read, text, old, new, expected):
    sentence = read(text)
    edits = apply_edits(sentence, [sentence.replace(word_of(sentence, old), new)])
    assert splice(text, edits) == expected


def test_the_opening_capital_goes_to_whichever_word_comes_first(read):
    sentence = read("Then the guests left.")
    first = sentence.tokens[0]
    assert splice(sentence.text, apply_edits(sentence, [sentence.delete(first)])) == (
        "The guests left."
    )
    added = apply_edits(sentence, [sentence.insert_before(first, "only")])
    assert splice(sentence.text, added) == "Only then the guests left."


def test_an_edit_is_cut_down_to_the_words_that_change(read):
    sentence = read("She won the long race.")
    edits = apply_edits(sentence, [sentence.replace(sentence.doc[2:5], "the short race")])
    assert edits == (Edit(12, 16, "long", "short"),)


@pytest.mark.parametrize(
    ("text", "head", "number"),
    [
        ("The dog barks.", "dog", Number.SINGULAR),
        ("The dogs bark.", "dogs", Number.PLURAL),
        ("Ann and Bo sing.", "Ann", Number.PLURAL),
        ("The police agree.", "police", Number.PLURAL),
        ("The United States agrees.", "States", Number.SINGULAR),
        ("I agree.", "I", Number.FIRST_PERSON),
    ],
)
def test_the_number_of_a_phrase(read, text, head, number):
    assert number_of(word_of(read(text), head)) is number


@pytest.mark.parametrize(
    ("text", "verb", "number", "expected"),
    [
        ("She sings and writes songs.", "sings", Number.PLURAL, "She sing and write songs."),
        ("She has been paid.", "paid", Number.PLURAL, "She have been paid."),
        ("They were late.", "were", Number.SINGULAR, "They was late."),
        ("She's late.", "'s", Number.FIRST_PERSON, "She am late."),
        ("She can sing.", "sing", Number.PLURAL, "She can sing."),
        ("She sang.", "sang", Number.PLURAL, "She sang."),
    ],
)
def test_verbs_agree_with_a_new_number(read, text, verb, number, expected):
    sentence = read(text)
    assert splice(text, agree(sentence, word_of(sentence, verb), number)) == expected
