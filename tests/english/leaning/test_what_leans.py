import pytest

from mutacon.english.leaning import Change, what_leans

# sentence | old > new | what leans, or - | the word that shows it
CASES = """
The team won the final. | won > lost | - | -
The team won the final because it trained hard. | won > lost | cause | because
The team won the final by scoring early. | won > lost | cause | by
She sold the farm to pay her debts. | sold > bought | cause | pay
The team won the final, so the town celebrated. | won > lost | consequence | so
The team won the final, ending a long wait. | won > lost | consequence | ending
The team won the final; the town celebrated. | won > lost | consequence | ;
The team won the final, which delighted the town. | won > lost | consequence | delighted
The team won the final but stayed calm. | won > lost | contrast | but
But the team won the final. | won > lost | - | -
However, the team won the final. | won > lost | - | -
Results: the team won the final. | won > lost | - | -
The team won the final and got a bonus. | won > lost | conjunct | got
The team trained hard and won the final. | won > lost | conjunct | trained
The team was founded in Ely and won the final. | won > lost | - | -
The team won the final, its best result ever. | won > lost | apposition | best
The team, a club from Ely, won the final. | won > lost | - | -
If you upgrade, the service is expensive. | expensive > cheap | - | -
Many cities flooded, including York. | Many > Few | examples | including
The currency sank to a record low. | sank > rose | restatement | record
Profits rose by 6%. | rose > fell | - | -
Profits rose by 6% to $5 million. | rose > fell | figure | 5
The hall is large, with 900 seats. | large > small | figure | 900
The hall was large in 1900. | large > small | - | -
The wall divides the north from the south. | north > south | pair | south
After a good season, the coach retired. | good > bad | grounds | After
They sailed in a wooden boat and reached Ely. | wooden > steel | - | -
They sailed in a wooden boat because it was cheap. | wooden > steel | cause | because
The team scored 3 goals and got a bonus. | 3 > 4 | - | -
"""


def edit(sentence, change):
    old, new = change.split(" > ")
    return [sentence.replace(next(word for word in sentence.tokens if word.text == old), new)]


@pytest.mark.parametrize("line", CASES.strip().split("\n"))
def test_what_leans_on_an_edit(read, line):
    text, change, kind, support = line.split(" | ")
    sentence = read(text)
    lean = what_leans(sentence, edit(sentence, change))
    found = (lean.reason.name, lean.support.text) if lean else ("leaning_-", "-")
    assert found == (f"leaning_{kind}", support)


def test_only_its_repeats_lean_on_a_detail(read):
    sentence = read("The mill stands on the north bank, so it floods.")
    edits = edit(sentence, "north > south")
    assert what_leans(sentence, edits)
    assert what_leans(sentence, Change(edits, is_detail=True)) is None

    sentence = read("The mill stands on the north bank of the north fork.")
    assert what_leans(sentence, Change(edit(sentence, "north > south"), is_detail=True))
