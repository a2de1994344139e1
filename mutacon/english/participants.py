"""What kind of thing a noun names, so that it is only put in a role it can fill."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.inflection import is_common_word
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

# An actor is whatever can do things on purpose; a thing is whatever cannot. A person may be one
# (a rare name), and a human surely is. An individual has a name or a pronoun, and no trade.
KINDS = (
    "human", "individual", "person", "group", "business", "animal", "actor", "place", "site",
    "river", "work", "vehicle", "event", "thing", "name",
)  # fmt: skip
_ACTORS = frozenset({"person", "group", "animal"})
_PERSON = frozenset({"person", "actor"})
_HUMAN = _PERSON | {"human"}
_GROUP = frozenset({"group", "business", "actor"})
_UNFIT = frozenset({"time", "vague"})
_PRONOUNS = {
    **dict.fromkeys(("he", "him", "she", "her", "i", "me"), _HUMAN | {"individual"}),
    **dict.fromkeys(("we", "us", "they", "them"), _PERSON | {"group"}),
    "it": frozenset({"group", "business", "place", "site", "river", "work", "event", "thing"}),
}
_ENTITY_KINDS = {
    "PERSON": ("person", "actor"),
    "ORG": ("group", "business", "actor"),
    "NORP": ("group", "actor"),
    "GPE": ("place", "actor"),
    "LOC": ("place",),
    "FAC": ("site", "thing"),
    "WORK_OF_ART": ("work", "thing"),
    "EVENT": ("event", "thing"),
    "PRODUCT": ("thing",),
    "LAW": ("thing",),
    "LANGUAGE": ("thing",),
}
_EVENT_ENDINGS = ("ation", "ction", "sion", "ution", "ption")


@cache
def _kinds_by_noun() -> dict[str, frozenset[str]]:
    found: dict[str, set[str]] = {}
    for kind, nouns in word_lists("participants").items():
        for noun in nouns:
            found.setdefault(noun, set()).add(kind)
    for kinds in found.values():
        if "person" in kinds:
            kinds |= _HUMAN
        elif kinds & _ACTORS:
            kinds |= _GROUP if "group" in kinds else {"actor"}
        elif kinds - _UNFIT:
            kinds.add("thing")
    return {noun: frozenset(kinds) for noun, kinds in found.items()}


def is_time(noun: Token) -> bool:
    listed = _kinds_by_noun().get(noun.lemma_.lower(), ())
    return noun.ent_type_ in ("DATE", "TIME") or "time" in listed


def is_name(noun: Token) -> bool:
    if noun.pos_ not in ("PROPN", "NOUN") or not noun.text[:1].isupper():
        return False
    return noun.pos_ == "PROPN" or noun.ent_type_ == "PERSON"


def is_title(noun: Token) -> bool:
    """Whether the word names an office or a trade, like "President"."""
    return "person" in _kinds_by_noun().get(noun.lower_, ()) and noun.ent_type_ != "PERSON"


def kinds_of(noun: Token) -> frozenset[str]:
    """Every kind in `KINDS` that the phrase under this head belongs to; none if unsure."""
    if noun.pos_ == "PRON":
        return _PRONOUNS.get(noun.lower_, frozenset())
    if noun.pos_ not in ("NOUN", "PROPN") or (is_time(noun) and noun.pos_ == "PROPN"):
        return frozenset()
    lemma = noun.lemma_.lower()
    listed = _kinds_by_noun().get(lemma)
    if listed is None and noun.lower_.endswith("s") and child(noun, "det") is not None:
        listed = _kinds_by_noun().get(lemma.removesuffix("s"))  # the Allied Forces
    if is_name(noun):
        kinds = _kinds_of_name(noun, listed) | {"name"}
        is_sure = "human" in kinds or ("person" in kinds and noun.ent_type_ == "PERSON")
        return kinds | {"individual"} if is_sure and not is_title(noun) else kinds
    if listed is not None:
        # "a group of islands" is islands.
        is_collection = lemma in ("group", "family", "network", "series") and child(noun, "prep")
        return frozenset() if is_collection else listed - _UNFIT
    if is_time(noun) or noun.like_num:
        return frozenset()
    if lemma.endswith(("ist", "ician", "man", "grapher", "keeper")) and len(lemma) > 6:
        return _HUMAN
    return frozenset({"thing", "event"} if lemma.endswith(_EVENT_ENDINGS) else {"thing"})


def _kinds_of_name(noun: Token, listed: frozenset[str] | None) -> frozenset[str]:
    """A word like "River" or "King" in a name says more than the entity type does."""
    parts = [word for word in noun.lefts if word.dep_ == "compound"]
    first = parts[0] if parts else noun
    opening = _kinds_by_noun().get(first.lemma_.lower(), frozenset())
    is_bare, entity = child(noun, "det") is None, noun.ent_type_
    is_surname = entity == "PERSON" and is_bare and len(parts) < 2  # Ann Hill
    if listed and ("person" in listed or not is_surname):
        return listed - _UNFIT
    if first.lower_ in ("lake", "mount", "fort", "river"):
        return opening
    if "person" in opening and entity not in ("FAC", "GPE", "EVENT", "WORK_OF_ART"):
        return _HUMAN
    if not is_bare and entity in ("PERSON", ""):
        return _GROUP if noun.tag_ == "NNPS" else frozenset()
    if entity == "PERSON" and not parts and _is_paired_with_firm(noun):
        return _PERSON | _GROUP  # firms bear surnames
    if entity == "PERSON":
        return _HUMAN if parts and not _is_plain_english([*parts, noun]) else _PERSON
    # The tagger takes many a lone surname for a firm or a town.
    if is_bare and entity in ("ORG", "", "NORP", "PRODUCT") and noun.text.istitle():
        is_firm = noun.tag_ == "NNPS" or _is_plain_english([noun])
        return _GROUP if is_firm else _PERSON | _GROUP
    return frozenset(_ENTITY_KINDS.get(entity, ()))


def _is_paired_with_firm(noun: Token) -> bool:
    """Whether the same verb has an organisation as its other participant."""
    verb = noun.head.head if noun.dep_ == "pobj" else noun.head
    return any(word.ent_type_ == "ORG" and word != noun for word in verb.children)


def _is_plain_english(words: list[Token]) -> bool:
    return all(is_common_word(word.text) for word in words)
