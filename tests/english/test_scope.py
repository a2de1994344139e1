import pytest

from mutacon.english.sentence import Protection, Scope

# sentence | word | its scope
SCOPES = """
The fee is small. | small | NONE
Is the fee small? | small | QUESTION
Keep the fee small. | small | IMPERATIVE
A small fee. | small | FRAGMENT
If the fee is small, we pay. | small | CONDITIONAL
The fee is not small. | small | NEGATED
They left without a small fee. | small | NEGATED
The fee may be small. | small | POSSIBILITY
The fee may be small. | may | NONE
The fee must be small. | small | OBLIGATION
The fee would be small. | small | HYPOTHETICAL
She says that the fee is small. | small | REPORTED
She says that the fee is small. | says | NONE
She knows that the fee is small. | small | NONE
According to Ann, the fee is small. | small | REPORTED
The fees are graded according to a simple rule. | simple | NONE
She wants a small house. | small | IRREALIS
Some fees are small. | small | EXISTENTIAL
The fee is sometimes small. | small | OCCASIONAL
The fee is small or absent. | small | DISJUNCTION
They charge fees such as a small toll. | small | EXAMPLE
We thank the guests who left early. | early | RESTRICTIVE
Ann, who left early, may return. | early | NONE
The small boat sank. | small | IDENTIFYING
About 300 guests came. | 300 | BOUND
Although the fee is small, we may refuse. | small | NONE
"""
# sentence | word | why it is left alone
PROTECTED = """
The road is long. | long | NONE
They live on Long Island. | Long | NAME
He called it "a long road" once. | long | QUOTATION
It is a long-term plan. | long | JOINED
She taught at a high school. | high | COMPOUND
They came at last. | last | IDIOM
Set `max_size` first. | `max_size` | CODE
"""


def word_of(sentence, text):
    return next(word for word in sentence.tokens if word.text == text)


@pytest.mark.parametrize("line", SCOPES.strip().split("\n"))
def test_the_scope_of_a_word(read, line):
    text, word, name = line.split(" | ")
    sentence = read(text)
    found = sentence.scope(word_of(sentence, word))
    assert Scope[name] in found if name != "NONE" else found == Scope.NONE


@pytest.mark.parametrize("line", PROTECTED.strip().split("\n"))
def test_the_protection_of_a_word(read, line):
    text, word, name = line.split(" | ")
    sentence = read(text)
    found = sentence.protection(word_of(sentence, word))
    assert Protection[name] in found if name != "NONE" else found == Protection.NONE
