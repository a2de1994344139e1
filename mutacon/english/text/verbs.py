"""Whether a piece of text has a finite verb, as far as a word list can tell."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from mutacon.english.text.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    SUBJECTS,
    WORD,
    dictionary,
    looks_inflected,
    word_set,
)

CONTRACTION = re.compile(r"\w['’](t|re|ve|ll|d|m)\b|\b(it|he|she|that|there|what|who)['’]s\b")
_BEFORE_NOUNS = DETERMINERS | PREPOSITIONS | {"to"}
_PLURALS = PRONOUNS | word_set(
    "and people police staff team crew family media data sheep deer fish cattle many most some all "
    "few both none several two three four five ten half percent majority rest"
)
_PAST_AS_BARE = word_set(
    "beat bet bid broadcast burst cast cost cut fit forecast hit hurt let put quit read set shed "
    "shut slit split spread thrust upset"
)
# Past forms that cannot describe the name before them.
_NO_PARTICIPLES = word_set(
    "became began came died disagreed fell flew gave grew happened knew lived ran remained rose "
    "saw spoke stayed took went worked wrote"
)
_RELATIVES = word_set("that which who whom whose where when if as unless how what")
_BEFORE_OBJECTS = DETERMINERS | word_set("all no two three four five six ten")
# After one of these, a second verb may belong to the same sentence.
_LINKS = CONJUNCTIONS | word_set(
    "that which who whom whose what where how why as since after before until once though so than "
    "then yet say says said think thinks thought believe believes believed know knows knew claim "
    "claims claimed reported announced found hope hopes hoped felt added argued noted stated wrote "
    "told means meant showed shows suggests suggested warned feared"
)


def may_have_verb(text: str, *, is_finished: bool) -> bool:
    """Whether some word could be a finite verb where it stands."""
    written = WORD.findall(text)
    words = [word.lower() for word in written]
    if not AUXILIARIES.isdisjoint(words) or CONTRACTION.search(text.lower()):
        return True
    known = dictionary()
    if is_finished and words[1:2] not in ([], ["of"]) and words[0] in known.bare_verbs:
        return True  # an instruction
    if words and not text[0].isalpha() and words[0] in known.verbs:
        return True  # 1984 sold well.
    may_be_plural = "%" in text
    for position, (before, word) in enumerate(pairwise(words), start=1):
        may_be_plural = may_be_plural or _may_be_plural(before)
        # A number or a letter may stand between: "in 1820 rose", "vitamin A helps".
        if before in _BEFORE_NOUNS and f"{before} {word}" in text[:1].lower() + text[1:]:
            continue
        if before in ("and", "or", "very"):
            continue
        if word in known.verbs:
            has_object = not DETERMINERS.isdisjoint(words[position + 1 : position + 2])
            if word not in known.nouns or word in _PAST_AS_BARE or has_object:
                return True
            is_early = is_finished and position < min(3, len(words) - 1)  # Salmon return each year.
            agrees = may_be_plural or is_early or word not in known.bare_verbs
            if agrees and before not in known.adjectives:
                return True
        elif word not in known.words and (
            looks_inflected(word) or (is_finished and written[position].islower())
        ):
            return True  # a term of some field
    return False


def _may_be_plural(word: str) -> bool:
    known = dictionary()
    return (
        word.endswith("s") or word in _PLURALS or word in known.plurals or word not in known.words
    )


def is_whole_clause(text: str) -> bool:
    """Whether the text surely has its main verb, and leaves no room for another."""
    words = [word.lower() for word in WORD.findall(text)]
    return _LINKS.isdisjoint(words) and _has_sure_verb(words, text)


def states_something(text: str) -> bool:
    """Whether a text with no full stop is a clause all the same, and not a title or a label."""
    words = [word.lower() for word in WORD.findall(text)]
    # The verb of "Data that is public" is not the main one.
    main = list(takewhile(lambda word: word not in _RELATIVES, words[1:]))
    known = dictionary()
    return (
        _has_sure_verb(words[:1] + main, text)
        or any(
            word in known.verbs
            and (word not in known.nouns or after in _BEFORE_OBJECTS)
            and before not in _BEFORE_NOUNS | {"and", "or"}
            and not (word.endswith(("ed", "en")) or after == "by")  # "funds held by the bank"
            and f" {word} " in text
            for before, word, after in zip(words, main, [*main[1:], ""], strict=False)
        )
    )


def _has_sure_verb(words: Sequence[str], text: str) -> bool:
    known = dictionary()
    return any(
        ((word in AUXILIARIES or word in _NO_PARTICIPLES) and f" {word} " in f"{text} ")
        or (word in known.verbs and before in SUBJECTS)
        or (word in known.inflected_verbs and word not in known.nouns and after in DETERMINERS)
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
    )


def opens_clause(text: str) -> bool:
    """Whether the text starts with a short subject and then what is surely its verb."""
    known = dictionary()
    words = text.split(maxsplit=7)[:7]
    for position, (before, word) in enumerate(pairwise(words), start=1):
        if not before.isalpha() or before in _LINKS | _BEFORE_NOUNS | SUBJECTS:
            return False
        verb = word.rstrip(".,")
        if verb in AUXILIARIES | _NO_PARTICIPLES:
            return True
        if verb in known.inflected_verbs:
            # "signed in 1990" may describe a name, but "signed the law" does not.
            following = "".join(words[position + 1 : position + 2])
            is_modifier = following in PREPOSITIONS | {"to", "as"} or following in known.nouns
            return verb not in known.nouns and not is_modifier
    return False
