"""Takes an attribution, a hedge, a plan or a condition off a claim."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from mutacon.challenge.stances import Stance
from mutacon.english.claims import that_clause, without_condition
from mutacon.english.clauses import auxiliaries, child, is_passive
from mutacon.english.denial import WORDS, denial, has_given_subject, is_one_predicate, is_plain
from mutacon.english.participants import kinds_of
from mutacon.english.scope import CUES
from mutacon.english.topics import topic_of
from mutacon.english.verb_group import VerbGroup, finite_form
from mutacon.records import NEUTRAL, Edit, Label

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.claim import Claim

Stances = Mapping[tuple[str, str], Stance]
_UNSURE = CUES["possibility"] | CUES["obligation"] | CUES["hedge"] | CUES["hearsay"] | {"would"}
_ONLY_UNREAL = CUES["negative"] | CUES["conditional"] | {"any", "or", "when", "ever", "either"}


class Bare(NamedTuple):
    """The clause alone, with the label that the words in `cue` give it.

    `plain` turns the claim into the clause, and `denied` into its denial, if that reads well.
    """

    plain: tuple[Edit, ...]
    denied: tuple[Edit, ...]
    label: Label
    cue: str
    verb: Token


def bare_clauses(claim: Claim, stances: Stances) -> Iterator[Bare]:
    group = VerbGroup.of(claim)
    if group is None or group.is_negated:
        return
    yield from _reported(group, stances)
    if claim.words & _ONLY_UNREAL or not is_one_predicate(claim):
        return
    yield from _infinitive(group, stances)
    yield from _hedged(group, stances)


def as_facts(condition: Claim) -> list[str]:
    """What "if you cancel" supposes, as statements: "You will cancel", "You will not cancel"."""
    group, head = VerbGroup.of(condition), condition.head
    unreal = (_ONLY_UNREAL | _UNSURE | WORDS["needs_if"]) - {"not", "n't", "n’t"}
    if group is None or group.is_past or group.is_modal or condition.words & unreal:
        return []
    if head.lemma_ in ("try", "run", "look") or not is_one_predicate(condition):
        return []
    if condition.subject.lower_ in ("you", "we") and topic_of(condition.passage) == "code":
        return []  # what a tutorial supposes of its reader is no forecast
    if condition.words & {"a", "an"} and condition.subject.right_edge != condition.subject:
        return []  # "the value of an asset"
    if condition.subject.left_edge.lower_ in ("a", "an") or not has_given_subject(condition):
        return []  # "A user is inactive" would be said of every user
    signs = [group.is_negated, *([not group.is_negated] if denial(group) else [])]
    if head.lemma_ in WORDS["stative"] or (group.is_auxiliary and not is_passive(head)):
        wordings = [group.worded(negated=sign) for sign in signs]
    else:
        wordings = [f"will {'not ' * sign}{group.lemma}" for sign in signs]
    return [condition.render([group.edit(words)]) for words in wordings]


def unconditional(claim: Claim) -> tuple[Claim, Span] | None:
    """What "will" or "must" follow if something holds, and that condition.

    With a second "if" or an "otherwise", the passage may cover the other case.
    """
    words = claim.passage.words
    cut = without_condition(claim) if words["if"] + words["otherwise"] == 1 else None
    if cut is None:
        return None
    rest, condition = cut
    group = VerbGroup.of(rest)
    is_firm = group is not None and group.lemma in ("will", "must") and not group.is_negated
    supposed = {word.lemma_[:5] for word in condition if word.pos_ in ("NOUN", "PROPN", "VERB")}
    if any(word.lemma_[:5] in supposed for word in rest.tokens) or rest.words & WORDS["scoping"]:
        return None
    return (
        cut
        if is_firm and min(len(rest.tokens), len(condition)) > 3 and not rest.words & _ONLY_UNREAL
        else None
    )


def _reported(group: VerbGroup, stances: Stances) -> Iterator[Bare]:
    claim = group.claim
    stance = stances.get(("report", claim.head.lemma_))
    if stance is None or group.is_modal or (inner := that_clause(claim)) is None:
        return
    is_own = claim.subject.lower_ in ("we", "i", "you")
    is_someone = is_passive(claim.head) or is_own or "actor" in kinds_of(claim.subject)
    if not is_someone or (is_own and stance.word not in WORDS["guessing"]):
        return
    if inner.words & _UNSURE or inner.head.lemma_ in CUES["reporting"]:
        return
    doc = claim.sentence.doc
    start = inner.head.left_edge.i + (inner.head.left_edge.lower_ == "that")
    opening = doc[min(claim.indexes) : start]
    plain = (claim.sentence.delete(opening),)
    if claim.covers(plain) and claim.render(plain) == inner.text:
        said = VerbGroup.of(inner)
        negation = None if said is None else denial(said)
        denied = () if negation is None else (*plain, negation)
        yield Bare(plain, denied, stance.label, opening.text, inner.head)


def _infinitive(group: VerbGroup, stances: Stances) -> Iterator[Bare]:
    """ "managed to", "plans to", "is said to"."""
    claim, head = group.claim, group.claim.head
    key = ("passive", head.lower_) if is_passive(head) else ("verb", head.lemma_)
    stance, verb = stances.get(key) if head.lemma_ != "be" else None, child(head, "xcomp")
    if stance is None or verb is None or group.is_modal or head.nbor().lower_ != "to":
        return
    first = head.nbor(2)
    is_simple = len(auxiliaries(head)) == is_passive(head) and head.i <= group.span.end
    if not is_simple or first.tag_ != "VB" or verb not in (first, first.head):
        return
    if any(word.dep_ == "conj" and word.pos_ == "VERB" for word in verb.subtree):
        return
    if verb.lemma_ in WORDS["research"] | WORDS["outlining"] or not has_given_subject(claim):
        return
    if any(word.dep_ == "advmod" and claim.has(word) for word in head.lefts):
        return
    last, lemma, past = first, first.lower_, group.is_past
    if lemma == "have" and first.nbor().tag_ == "VBN":
        last, lemma, past = first.nbor(), first.nbor().lemma_, True
    is_future = (
        not past
        and stance.label == NEUTRAL
        and (key[0] == "verb" or key[1] in WORDS["foretelling"])
    )
    if not past and (stance.label != NEUTRAL or stance.word in ("try", "attempt", "want", "claim")):
        return  # said of a habit
    if stance.word in ("try", "attempt") and verb.lemma_ not in WORDS["deliberate"]:
        return
    if not claim.has(head.doc[head.i : last.i + 1]):
        return

    def worded(*, negated: bool) -> tuple[Edit, ...]:
        words = finite_form(lemma, group.number, past=past, negated=negated)
        future = f"will {'not ' * negated}{lemma}"
        return (group.edit(future if is_future else words, through=last.i),)

    denied = worded(negated=True) if is_plain(group) else ()
    cue = head.doc[group.span.start : first.i].text
    yield Bare(worded(negated=False), denied, stance.label, cue, verb)


def _hedged(group: VerbGroup, stances: Stances) -> Iterator[Bare]:
    claim, head = group.claim, group.claim.head
    for word in head.children:
        stance = stances.get(("adverb", word.lower_))
        is_inside = group.span.start - 1 <= word.i <= max(head.i, group.span.end)
        if stance and is_inside and claim.has(word) and not group.is_modal:
            yield Bare((claim.sentence.delete(word),), (), stance.label, word.lower_, head)
    stance = stances.get(("modal", group.lemma))
    if stance is None or not group.is_modal or len(claim.words & _UNSURE) > 1:
        return
    first = next(word for word in claim.tokens if word.i >= group.span.end)
    if first.tag_ != "VB" or first.i != group.span.end:
        return
    last, past = first, first.lower_ == "have" and first.nbor().tag_ == "VBN"
    if past:
        last = first.nbor()
    elif head.lemma_ in WORDS["hedge_of_manner"] or group.lemma == "could":
        return
    elif claim.subject.lower_ in ("you", "it"):
        return  # leave, which `strength` varies, or advice: "it may be wise to"

    def worded(*, negated: bool) -> tuple[Edit, ...]:
        words = finite_form(last.lemma_, group.number, past=past, negated=negated)
        future = f"will {'not ' * negated}{last.lemma_}"
        return (group.edit(future if group.has_actor and not past else words, through=last.i),)

    denied = worded(negated=True) if is_plain(group) else ()
    cue = head.doc[group.span.start : last.i + 1].text
    yield Bare(worded(negated=False), denied, stance.label, cue, head)
