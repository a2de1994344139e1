"""Each term of the `when` column, on a sentence where it holds and on one where it does not."""

import pytest

import mutacon
from mutacon.strategies.lexicon.conditions import parse_conditions

# term ; word ; holds in ; fails in
TERMS = """
self=VBD ; sold ; She sold it. ; She has sold it.
noun=house ; small ; The house is small. ; The fee is small.
noun=@building ; small ; It is a small church. ; It is a small fee.
subject=PERSON ; sold ; The farm was sold by Ann Lee. ; Ann Lee was sold by the club.
object=farm ; sold ; The farm was sold. ; The farm sold milk.
verb=buy ; small ; She bought a small house. ; She sold a small house.
modifies=house ; small ; The fee is small. ; She paid a small fee.
next=house ; small ; It is a small house. ; The house is small.
previous=very ; small ; It is very small. ; It is small.
head=house ; small ; It is a small house. ; The house is small.
child=not ; sold ; It was not sold. ; It was sold.
under=milk ; sold ; She sold a jug of milk. ; She sold a jug.
near=milk ; small ; The jug of milk is small. ; The jug is small.
to=PERSON ; sold ; She sold it to Ann Lee. ; She sold it to the club.
dobj ; sold ; She sold the farm. ; The farm sold well.
object.det=a,an ; sold ; She sold a farm. ; She sold the farm.
!dobj ; sold ; The farm sold well. ; She sold the farm.
dobj=farm|to ; sold ; She sold milk to Ann. ; She sold milk.
dobj dated ; sold ; She sold the farm in 1990. ; She sold the farm.
frame=passive ; sold ; The farm was sold. ; She sold the farm.
frame=that ; said ; She said that it rained. ; She said nothing.
frame=to ; began ; It began to rain. ; It began raining.
frame=ing ; began ; She began singing. ; She began to sing.
frame=object_to ; allowed ; She allowed him to go. ; She allowed it.
frame=passive_to ; allowed ; He was allowed to go. ; It was allowed.
frame=two_objects ; gave ; She gave him a prize. ; She gave a prize.
frame=complement ; became ; She became famous. ; It became of use.
frame=bare ; rose ; Prices rose. ; She rose to speak.
position=predicative ; small ; The town is small. ; It is a small town.
position=nominal ; small ; It is a small town. ; She left a small town.
position=object ; small ; She made a small profit. ; She sailed in a small boat.
position=oblique ; small ; She sailed in a small boat. ; She sailed in small boats.
position=bare ; small ; She sailed in small boats. ; She sailed in the small boat.
position=definite ; small ; The small boat sank. ; A small boat sank.
dated ; opened ; It opened on Monday. ; It opened in Ely.
measured ; large ; A large crowd of 5,000 came. ; A large crowd came.
sole_event ; opened ; It opened in 1990. ; It opened in 1990 and closed in 1995.
brief ; covers ; It covers theft. ; It covers 80% of losses.
"""


@pytest.mark.parametrize("line", TERMS.strip().split("\n"))
def test_a_term(read, line):
    term, word, holds_in, fails_in = line.split(" ; ")

    def holds(text):
        sentence = read(text)
        index = sentence.words.index(word)
        return parse_conditions(term).hold(sentence.doc[index : index + 1])

    assert holds(holds_in)
    assert not holds(fails_in)


@pytest.mark.parametrize(
    ("line", "directive", "text", "expected"),
    [
        ("lease\tlet\tverb", "keep=for", "She leased it for cash.", "She let it for cash."),
        ("lease\tlet\tverb", "from>to", "She leased it from Bo.", "She let it to Bo."),
        ("damp\tdry\tadj", "ignore=reasons", "It is damp, so we left.", "It is dry, so we left."),
        ("damp\tdry\tadj", "ignore=repeats", "The dry room is damp.", "The dry room is dry."),
    ],
)
def test_a_directive(tmp_path, line, directive, text, expected):
    def mutants(name, when):
        (tmp_path / name).write_text(f"word\topposite\tpos\twhen\n{line}\t{when}\n")
        own = ["strategies=[word_flip]", f"strategies.word_flip.lexicons=[{tmp_path / name}]"]
        return [found.mutant for found in mutacon.mutate([text], own)]

    assert mutants("without.tsv", "") == []
    assert mutants("with.tsv", directive) == [expected]
