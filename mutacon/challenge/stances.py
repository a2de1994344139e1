"""Words that say how far a text stands behind a clause, and how they are put into a claim."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from mutacon.english.clauses import child, is_passive
from mutacon.english.denial import WORDS
from mutacon.english.participants import is_name
from mutacon.english.scope import CUES
from mutacon.english.verb_group import VerbGroup, finite_form
from mutacon.errors import valid_names
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Label, LexiconRow

if TYPE_CHECKING:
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
    "denial",
)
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
            return group.edit(f"{self.word} {'not ' * group.is_negated}{group.infinitive}".strip())
        if self.use == "verb":
            opening, verb = group.tensed(self.word), "" if group.is_modal else group.lemma
        elif self.word == "expected":
            opening, verb = f"{group.tensed('be')} expected", "" if group.is_modal else group.lemma
        else:
            be = finite_form("be", group.number, past=False)
            opening, verb = f"{be} {self.word}", group.infinitive
        return group.edit(f"{opening} to {verb}".strip())


def places_of(group: VerbGroup) -> set[str]:
    """The kinds of claim in `PLACES` that this one is."""
    head, subject = group.claim.head, group.claim.subject
    is_speaker = subject.lower_ in ("we", "you", "i") or bool(group.claim.words & {"our", "your"})
    is_deed = group.has_actor and head.lemma_ in WORDS["deliberate"]
    is_perfect = group.lemma == "have" and group.is_auxiliary
    if head.lemma_ in CUES["reporting"] or head.lemma_ in WORDS["undeniable"]:
        return set()
    if group.is_negated:
        return set() if group.is_past or group.lemma in _FIRM or is_perfect else {"denial"}
    if is_perfect and (group.is_past or is_speaker):
        return set()
    if group.is_modal:
        is_promise = is_deed and subject.lower_ != "you"
        return {"promise" if is_promise else "forecast"} if group.lemma == "will" else set()
    if not group.is_past:
        if head.lemma_ == "be" and child(head, "attr") is not None:
            return set() if is_speaker else {"state"}
        return {"custom" if group.has_actor else "habit"}  # "we may" would give leave
    is_deed &= not group.is_auxiliary
    found = {
        "deed": is_deed,
        "feat": is_deed and head.lemma_ in WORDS["effortful"],
        "story": not is_speaker and is_name(subject) and subject.ent_type_ != "",
        "procedure": is_passive(head) and head.lemma_ in WORDS["deliberate"],
        "event": not (is_deed or is_speaker or is_passive(head) or head.lemma_ in ("be", "have")),
    }
    return {place for place, holds in found.items() if holds}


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
