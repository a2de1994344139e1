"""The word lists that tell English sentences from other lines."""

import gzip
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

WORD = re.compile(r"[^\W\d_]+")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def looks_inflected(word: str) -> bool:
    return len(word) > 4 and word.endswith(("ed", "es", "ts"))


AUXILIARIES = word_set(
    "am is are was were has have had do does did will would shall should can cannot could may "
    "might must ought"
)
DETERMINERS = word_set("a an the my your its our their every")
PREPOSITIONS = word_set(
    "of in on at by for from with into onto about between among during through under against "
    "without within towards toward upon than"
)
PRONOUNS = word_set("i you he she it we they this that these those there who which what")
SUBJECTS = word_set("i he she it we they nobody everyone nothing")
CONJUNCTIONS = word_set("and or but nor because although whereas unless whether if while when")
FUNCTION_WORDS = (AUXILIARIES | DETERMINERS | PREPOSITIONS | PRONOUNS | CONJUNCTIONS) | word_set(
    "to as not no so all some any each both many much few his her him them us me whose whom how"
)
# A sentence seldom ends in one of these.
DANGLING = (DETERMINERS | (CONJUNCTIONS - {"while"})) | word_set(
    "of by from with at to for into than whose which"
)
# Common words of other languages in the Latin alphabet, which English seldom uses.
FOREIGN_WORDS = word_set(
    "le la les un une des du de et est sont dans sur pour avec qui que il elle nous vous je ne pas "
    "au aux ce cette ont se el los las una es son por para con del en y su lo muy pero fue al "
    "der die das den dem ein eine einen einem und ist sind nicht mit von zu auf im ich sie wir er "
    "hat wird wurde als auch di che gli della sono non nel ha sul o os um uma da do dos em na com "
    "foi mais het een van zijn niet op te voor dat och att som av ett og ikke har til det jag jeg "
    "jest nie z w od je ja ei oli ve bir bu yang dan ini itu dengan adalah az egy nem si este "
    "cu pe ut sed ad cum ang ng sa ya wa kwa ni hij zij dit wij ik werd geen naar aus bei nach "
    "sich oder aber sehr haben kein keine wie ses ces mais très cet été tengo tiene hay como más "
    "está sus questo questa anche dei delle alla não são uma pelo inte från är"
)


@dataclass(frozen=True)
class Dictionary:
    words: frozenset[str]
    nouns: frozenset[str]
    plurals: frozenset[str]
    adjectives: frozenset[str]  # those that are no noun or adverb as well
    verbs: frozenset[str]  # every form but -ing
    bare_verbs: frozenset[str]
    inflected_verbs: frozenset[str]


@cache
def dictionary() -> Dictionary:
    """LemmInflect's word list, read as a file because importing that package imports spaCy."""
    package = find_spec("lemminflect")
    assert package and package.origin
    lemmas: dict[str, set[str]] = defaultdict(set)
    inflected: dict[str, set[str]] = defaultdict(set)
    path = Path(package.origin).parent / "resources" / "lemma_lu.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            word, category, lemma = line.strip().split(",")
            (lemmas if word == lemma else inflected)[category].add(word)
    finite = {word for word in inflected["verb"] if not word.endswith("ing")}
    return Dictionary(
        words=FUNCTION_WORDS.union(*lemmas.values(), *inflected.values()),
        nouns=frozenset(lemmas["noun"] | inflected["noun"]),
        plurals=frozenset(inflected["noun"]),
        adjectives=frozenset((lemmas["adj"] | inflected["adj"]) - lemmas["noun"] - lemmas["adv"]),
        verbs=frozenset(lemmas["verb"] | finite),
        bare_verbs=frozenset(lemmas["verb"]),
        inflected_verbs=frozenset(finite),
    )
