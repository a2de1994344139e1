import pytest

from mutacon.english.noun_phrases import movable_phrase
from mutacon.english.repair import apply_edits
from mutacon.english.swapping import swap
from mutacon.records import splice


def phrase(sentence, head):
    return movable_phrase(sentence, next(word for word in sentence.tokens if word.text == head))


@pytest.mark.parametrize(
    ("text", "head", "expected"),
    [
        ("The old dog bit the postman.", "dog", "The old dog"),
        ("They sued the mayor of Ely.", "mayor", "the mayor of Ely"),
        ("They sued the mayor in 1990.", "mayor", "the mayor"),
        ("They sued the vendor (Acme Ltd).", "vendor", "the vendor (Acme Ltd)"),
        ("They thanked Ann and Bo.", "Ann", "Ann and Bo"),
        ("They thanked Ann or Bo.", "Ann", None),
        ("They thanked every guest.", "guest", None),
        ("They thanked the mayor, including his staff.", "mayor", None),
        ("They thanked the mayor.", "thanked", None),
    ],
)
def test_the_phrase_that_can_move(read, text, head, expected):
    found = phrase(read(text), head)
    assert (found and found.span.text) == expected


@pytest.mark.parametrize(
    ("text", "first", "second", "expected"),
    [
        ("She thanked them.", "She", "them", "They thanked her."),
        ("The pupils follow the guide.", "pupils", "guide", "The guide follows the pupils."),
        ("Ann, a lawyer, sued Bo.", "Ann", "Bo", "Bo sued Ann, a lawyer."),
        ("Bo sued Ann, a lawyer.", "Bo", "Ann", "Ann, a lawyer, sued Bo."),
    ],
)
def test_two_phrases_change_places(read, text, first, second, expected):
    sentence = read(text)
    edits = swap(sentence, phrase(sentence, first), phrase(sentence, second))
    assert splice(text, apply_edits(sentence, edits)) == expected
