"""Mends one common slip of the parser: a past tense that it takes for a participle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english.clauses import FINITE_TAGS, child, children
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Doc

_DEFAULT_FRAME = ["defaults", "to", "."]


def mend_lost_verb(doc: Doc) -> None:
    """Makes a sentence of "The observatory opened in 1911.", but not of "Options granted in 1911."

    The verb must be one that needs no object, or the words may be a caption.
    """
    if len(doc) < 4 or doc[-1].text != "." or any(word.tag_ in FINITE_TAGS for word in doc):
        return
    root = next(word for word in doc if word.dep_ == "ROOT")
    verbs = children(root, "acl") if root.pos_ in ("NOUN", "PROPN") else [root]
    if len(verbs) != 1 or verbs[0].tag_ != "VBN" or not verbs[0].lower_.endswith("ed"):
        return
    verb = verbs[0]
    noun = child(verb, "nsubj") if verb == root else root
    if noun is None or noun.i + 1 != verb.i or child(verb, "agent", "aux", "auxpass") is not None:
        return
    is_given = noun.pos_ == "PROPN" or noun.left_edge.lower_ == "the"
    if not is_given or verb.lemma_ not in word_lists("cutting")["self_moving"]:
        return
    later = [word for word in noun.rights if word.i > verb.i]
    verb.tag_, verb.dep_, noun.dep_ = "VBD", "ROOT", "nsubj"
    for word in (verb, noun, *later):
        word.head = verb


def mend_lost_default(doc: Doc) -> None:
    """Makes a sentence of "The setting defaults to false.", which is tagged like a caption."""
    if not 5 <= len(doc) <= 8 or [doc[-4].text, doc[-3].text, doc[-1].text] != _DEFAULT_FRAME:
        return
    *modifiers, noun, verb, link, value, stop = doc
    if any(word.tag_ in FINITE_TAGS for word in doc) or noun.pos_ not in ("NOUN", "PROPN", "VERB"):
        return
    verb.tag_, verb.pos_, verb.dep_, verb.head = "VBZ", "VERB", "ROOT", verb
    noun.tag_, noun.pos_, noun.dep_, noun.head = "NN", "NOUN", "nsubj", verb
    link.tag_, link.pos_, link.dep_, link.head = "IN", "ADP", "prep", verb
    value.dep_, value.head, stop.head = "pobj", link, verb
    if not value.like_num:
        value.tag_, value.pos_ = "JJ", "ADJ"
    for word in modifiers:
        word.dep_, word.head = "det" if word.pos_ == "DET" else "compound", noun
