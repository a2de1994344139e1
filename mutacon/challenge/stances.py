"""Words that say how far a text stands behind a clause, and how they are put into a claim."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from mutacon.english.clauses import child, is_passive
from mutacon.english.cutting.stretches import WORDS as CUTTING
from mutacon.english.denial import WORDS
from mutacon.english.participants import is_name
from mutacon.english.scope import CUES
from mutacon.english.topics import is_of_an_example, topic_of
from mutacon.english.verb_group import VerbGroup, finite_form
from mutacon.errors import valid_names
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Label, LexiconRow

if TYPE_CHECKING:
    from mutacon.english.claim import Claim
    from mutacon.records import Edit

USES = ("report", "verb", "passive", "adverb", "modal")
PLACES = (
    "feat",
    "deed",
    "story",
    "event",
    "procedure",
    "habit",
    "custom",
    "state",
    "promise",
    "forecast",
)
_STATISTIC = re.compile(r"\([^()]*\d\.\d")
_FIRM = ("can", "could", "may", "might", "must", "shall", "should", "would")
_LABELS: dict[str, Label] = {"holds": ENTAILMENT, "open": NEUTRAL, "fails": CONTRADICTION}


class Stance(NamedTuple):
    """`label` is that of the bare clause. `places` are the kinds of claim it may be written in."""

    word: str
    use: str
    label: Label
    places: frozenset[str]

    def written_into(self, group: VerbGroup) -> Edit:
        """ "opened" becomes "planned to open", "is said to have opened" or "reportedly opened"."""
        if self.use == "adverb":
            return group.edit(group.with_adverb(self.word))
        if self.use == "modal":
            return group.edit(f"{self.word} {group.infinitive}".strip())
        if self.use == "verb":
            opening, verb = group.tensed(self.word), "" if group.is_modal else group.lemma
        elif self.word == "expected":
            opening, verb = f"{group.tensed('be')} expected", "" if group.is_modal else group.lemma
        else:
            be = finite_form("be", group.number, past=False)
            opening, verb = f"{be} {self.word}", group.infinitive
        return group.edit(f"{opening} to {verb}".strip())


def places_of(group: VerbGroup) -> set[str]:
    """The kinds of claim in `PLACES` that this one is. None if its writer could hardly doubt it."""
    claim, head = group.claim, group.claim.head
    if head.lemma_ in CUES["reporting"] | WORDS["undeniable"] or group.lemma in _FIRM:
        return set()
    is_perfect = group.lemma == "have" and group.is_auxiliary
    if is_perfect or any(word.lemma_.lower() in WORDS["in_view"] for word in claim.tokens):
        return set()
    if claim.subject.lemma_.lower() in CUTTING["own_text"] and claim.subject.tag_ == "NN":
        return set()
    if is_of_an_example(claim) or (_is_own(claim) and head.lemma_ in WORDS["avowing"]):
        return set()
    if _STATISTIC.search(claim.sentence.text):
        return set()  # what was measured was not merely expected
    if group.is_negated:
        return set()  # "might not" may be read as a doubt or as a denial
    if group.is_past:
        return _past_places(group)
    if group.is_modal:
        if _is_deed(group) and claim.subject.lower_ != "you":
            return {"promise"}
        return set() if claim.subject.lower_ == "we" else {"forecast"}
    if any(word.like_num for word in claim.tokens) or claim.words & WORDS["universal"]:
        return set()
    if head.lemma_ == "be" and child(head, "attr") is not None:
        is_ranking = any(word.tag_ in ("JJS", "RBS") for word in claim.tokens)
        return {"state"} if is_ranking and not _is_own(claim) else set()
    if head.lemma_ in WORDS["hedge_of_manner"] or (
        head.lemma_ == "be" and not child(head, "acomp")
    ):
        return set()
    adjective = child(head, "acomp")
    if claim.subject.left_edge.lower_ in ("a", "an") or (
        adjective and adjective.lower_[:2] == "un"
    ):
        return set()  # a definition; "may be unknown"
    if is_passive(head) and topic_of(claim.passage) != "terms":
        return set()  # "may be recorded" says how it can be done
    return {"custom" if group.has_actor else "habit"}  # "we may" would give leave


def _past_places(group: VerbGroup) -> set[str]:
    head, subject = group.claim.head, group.claim.subject
    is_deed, is_own = _is_deed(group) and not group.is_auxiliary, _is_own(group.claim)
    is_named = is_name(subject) and (is_deed or subject.ent_type_ in ("PERSON", "GPE", "NORP"))
    found = {
        "deed": is_deed and head.lemma_ not in WORDS["by_fortune"],
        "feat": is_deed and head.lemma_ in WORDS["effortful"],
        "story": not is_own and (is_named or subject.lower_ in ("he", "she")),
        "procedure": is_passive(head) and head.lemma_ in WORDS["deliberate"],
        "event": not (is_deed or is_passive(head)) and head.lemma_ in WORDS["outcome"],
    }
    return {place for place, holds in found.items() if holds}


def _is_deed(group: VerbGroup) -> bool:
    head = group.claim.head
    is_whole = child(head, "dobj") is not None or head.lemma_ in CUTTING["intransitive"]
    return group.has_actor and is_whole and head.lemma_ in WORDS["deliberate"]


def _is_own(claim: Claim) -> bool:
    return not claim.words.isdisjoint(("we", "you", "i", "our", "your", "company", "group"))


def read_stances(rows: Iterable[LexiconRow]) -> dict[tuple[str, str], Stance]:
    """The stances by use and word."""
    stances = {}
    for row in rows:
        words, use, clause = (row.cells.get(name, "").lower() for name in ("word", "use", "clause"))
        places = row.cells.get("written", "").lower().split()
        checks = [("use", use, USES), ("clause", clause, tuple(_LABELS))]
        for column, value, valid in (*checks, *(("written", it, PLACES) for it in places)):
            if value not in valid:
                raise row.error(f"unknown {column} '{value}'. {valid_names(value, valid)}")
        if not words or (places and use == "report"):
            raise row.error("fill in `word`, and leave `written` empty for a report.")
        for word in map(str.strip, words.split(",")):
            stances[use, word] = Stance(word, use, _LABELS[clause], frozenset(places))
    return stances
