"""A claim as actor, verb and patient, which can be put in either voice and either order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from mutacon.english.agreement import Number, conjugate, number_of
from mutacon.english.clauses import auxiliaries, child, is_passive
from mutacon.english.denial import WORDS, is_one_predicate
from mutacon.english.frames import is_point_in_time
from mutacon.english.inflection import inflect
from mutacon.english.participants import is_time
from mutacon.english.scope import CUES
from mutacon.english.sentence import Protection
from mutacon.english.spelling import lower_first
from mutacon.english.verb_group import VerbGroup

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_SETTINGS = ("in", "on", "at", "during", "after", "before", "between", "for")
_MAX_ROLE_WORDS = 10
_BOUND = {"it", "its", "they", "their", "them", "his", "her", "him", "itself", "themselves"}
_SCOPING = WORDS["scoping"] | CUES["negative"] | CUES["existential"] | _BOUND | {"or", ","}


class Party(NamedTuple):
    head: Token
    text: str
    number: Number

    @property
    def is_given(self) -> bool:
        """False of "dams" and "a dam", which mean something else as a subject."""
        opening = self.text.split()[0].lower()
        return self.head.pos_ != "NOUN" or opening in ("the", "our", "your")


@dataclass(frozen=True)
class Clause:
    group: VerbGroup
    front: str
    actor: Party
    patient: Party
    rest: str

    @classmethod
    def of(cls, claim: Claim) -> Clause | None:
        """None unless the claim is two plain noun phrases, a verb, and when or where."""
        group, verb = VerbGroup.of(claim), claim.head
        if group is None or group.is_negated or verb.tag_ == "VBG" or not is_one_predicate(claim):
            return None
        agent = child(verb, "agent") if is_passive(verb) else None
        other = child(verb, "dobj") if agent is None else child(agent, "pobj")
        if other is None or other.left_edge.i != verb.i + 1 + (agent is not None):
            return None
        helpers = [word.lemma_ for word in auxiliaries(verb) if word.dep_ == "aux"]
        if helpers not in ([], ["have"], ["will"]) or child(
            verb, "prt", "dative", "xcomp", "ccomp"
        ):
            return None
        between = [w for w in claim.tokens if group.span.start <= w.i < verb.i]
        if any(word.dep_ not in ("aux", "auxpass") for word in between):
            return None
        opening = _subject(claim, group)
        closing = _other(claim, other)
        if opening is None or closing is None:
            return None
        (front, first), (second, rest) = opening, closing
        actor, patient = (first, second) if agent is None else (second, first)
        return cls(group, front, actor, patient, rest)

    def active(self, actor: Party, patient: Party) -> str:
        verb = self._tensed(self.group.claim.head.lemma_, actor.number)
        return self.group.claim.finish(self.front, actor.text, verb, patient.text, self.rest)

    def passive(self, actor: Party | None, patient: Party) -> str:
        verb = inflect(self.group.claim.head.lemma_, "VBN")
        by = "" if actor is None else f"by {actor.text}"
        pieces = (self.front, patient.text, self._tensed("be", patient.number), verb, by, self.rest)
        return self.group.claim.finish(*pieces)

    def _tensed(self, lemma: str, number: Number) -> str:
        group = self.group
        if group.is_modal:
            return f"{group.lemma} {lemma}"
        if group.lemma == "have":
            return f"{conjugate('have', past=group.is_past, number=number)} {inflect(lemma, 'VBN')}"
        return conjugate(lemma, past=group.is_past, number=number)


def words_of(claim: Claim, parts: Sequence[int | str]) -> str:
    """These parts of the claim as they would stand in mid-sentence."""
    sentence, pieces = claim.sentence, []
    for part, following in zip_longest(parts, parts[1:]):
        if isinstance(part, str):
            pieces.append(f"{part} ")
        else:
            word = sentence.tokens[part]
            is_joined = following == part + 1 and not word.whitespace_
            pieces.append(_in_mid_sentence(claim, word) + ("" if is_joined else " "))
    return "".join(pieces).strip().replace(" ,", ",")


def _in_mid_sentence(claim: Claim, word: Token) -> str:
    """A clause after a heading, as in "Results: The ...", opens with a capital of its own."""
    is_opening = word.i > 0 and word.nbor(-1).text in (":", ")") and word.is_title
    is_first = is_opening or word.i == claim.sentence.first_word
    if (
        is_first
        and word.is_title
        and not word.nbor().is_title
        and word.lower_ in claim.passage.lower_case
    ):
        return word.lower_
    if is_opening and word.pos_ != "PROPN" and word.text != "I" and not word.ent_type_:
        return lower_first(word.text)
    return claim.sentence.moved_text(word)


def _is_plain(claim: Claim, words: list[Token]) -> bool:
    fixed = Protection.QUOTATION | Protection.IDIOM
    return len(words) <= _MAX_ROLE_WORDS and not any(
        word.lower_ in _SCOPING
        or (word.pos_ in ("VERB", "AUX", "ADV") and word.dep_ != "amod")
        or claim.sentence.protection(word) & fixed
        for word in words
    )


def _subject(claim: Claim, group: VerbGroup) -> tuple[str, Party] | None:
    """What precedes the subject, and the subject."""
    before = list(claim.parts[: claim.parts.index(group.span.start)])
    tokens = claim.sentence.tokens
    commas = [at for at, p in enumerate(before) if isinstance(p, int) and tokens[p].text == ","]
    start = commas[-1] + 1 if commas else 0
    words = [tokens[part] for part in before[start:] if isinstance(part, int)]
    subject = claim.subject
    if not before[start:] or subject.text == "%" or not _is_plain(claim, words):
        return None
    if any(word != subject and not subject.is_ancestor(word) for word in words):
        return None
    front = [tokens[part] for part in before[:start] if isinstance(part, int)]
    if front and (front[0].lower_ not in _SETTINGS or any(w.pos_ == "VERB" for w in front)):
        return None
    return words_of(claim, before[:start]), Party(
        subject, words_of(claim, before[start:]), group.number
    )


def _other(claim: Claim, noun: Token) -> tuple[Party, str] | None:
    """The object or the agent, and the date or place that follows it."""
    words = [word for word in claim.tokens if word.i >= noun.left_edge.i]
    if noun.pos_ not in ("NOUN", "PROPN") or is_time(noun) or noun not in words:
        return None
    if not noun.text[0].isalpha():
        return None
    end = next((at for at, w in enumerate(words) if w.i > noun.i and _is_date(w)), len(words))
    phrase, rest = words[:end], words[end:]
    if not _is_plain(claim, phrase) or any(w != noun and not noun.is_ancestor(w) for w in phrase):
        return None
    if any(word.pos_ == "ADP" and word.lower_ != "of" for word in phrase):
        return None  # "bought a stake in Acme" and "built a mill in Ely" parse alike
    if any(word.pos_ in ("VERB", "AUX", "CCONJ") or word.lower_ in _BOUND for word in rest):
        return None
    start = claim.parts.index(phrase[0].i)
    if claim.parts[start - 1] == "the":
        start -= 1
    stop = claim.parts.index(rest[0].i) if rest else len(claim.parts)
    party = Party(noun, words_of(claim, list(claim.parts[start:stop])), number_of(noun))
    return party, words_of(claim, list(claim.parts[stop:]))


def _is_date(word: Token) -> bool:
    noun = child(word, "pobj") if word.lower_ in ("in", "on", "during") else None
    return noun is not None and is_point_in_time(noun)
