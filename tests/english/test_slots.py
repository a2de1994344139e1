"""Which dates, places and opposites exclude each other. The word under test has a star."""

import pytest

from mutacon.english.slots import is_said_of_the_whole, is_single_valued


@pytest.fixture
def verdict(read):
    """The reason why `test` refuses the starred word, or None."""

    def find(test, starred):
        sentence = read(starred.replace("*", ""))
        (word,) = (token for token in sentence.tokens if token.idx == starred.index("*"))
        holds = test(sentence, word)
        noted = [reason.name for reason, _ in sentence.take_refusals()]
        assert holds == (not noted)
        return next(iter(noted), None)

    return find


@pytest.mark.parametrize(
    ("single", "several", "reason"),
    [
        ("The mill opened in *1987.", "It snowed in *1987.", "recurring"),
        ("The firm was sold in *2012.", "The firm made a loss in *2012.", "recurring"),
        ("The town was founded in *1976.", "The town suffered a drought in *1976.", "recurring"),
        ("She first visited Rome in *1820.", "She visited Rome in *1820.", "recurring"),
        ("He opened the shop in *1990.", "He opened a shop in *1990.", "recurring"),
        ("It was built in the *11th century.", "It was a port in the *11th century.", "recurring"),
        ("The wedding was on *Monday.", "It rained on *Monday.", "recurring"),
        ("The shop closed on *Monday.", "The shop is closed on *Mondays.", "recurring"),
        ("Ida Falk (born *1998) is a poet.", "Falk (*1998) described the moth.", "citation"),
        ("Falk died in *2011.", "The moth is rare (Orlan et al., *2011).", "citation"),
        ("She was born in *Peru.", "The firm sells bread in *Peru.", "several_places"),
        ("The trial lasted *6 months.", "Pain was mild at *6 months.", "picks_out"),
    ],
)
def test_a_slot_with_several_values(verdict, single, several, reason):
    assert verdict(is_single_valued, single) is None
    assert verdict(is_single_valued, several) == reason


@pytest.mark.parametrize(
    ("whole", "part", "reason"),
    [
        ("The two shops are *closed.", "Two of the shops are *closed.", "counted_few"),
        ("The class *passed the exam.", "Half of the class *passed the exam.", "counted_few"),
        ("The class *passed the exam.", "A third of the class *passed the exam.", "counted_few"),
        ("All five members voted *for it.", "Five members voted *for it.", "counted_few"),
        ("The lawyer has *won the case.", "The lawyer has *won many cases.", "record"),
        ("Harwick *won the match.", "Harwick *won five matches.", "record"),
        ("Tess has *beaten Mira.", "Tess has *beaten Mira twice.", "record"),
        ("The shop *bought the gold.", "The shop *buys gold.", "two_way_habit"),
    ],
)
def test_an_opposite_that_may_hold_as_well(verdict, whole, part, reason):
    assert verdict(is_said_of_the_whole, whole) is None
    assert verdict(is_said_of_the_whole, part) == reason
