"""What the kinds that edit a claim's wording share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer, Reading
from mutacon.core.hashing import content_hash
from mutacon.english.denial import is_one_predicate
from mutacon.english.inflection import is_common_word
from mutacon.english.leaning import what_leans
from mutacon.english.repair import apply_edits
from mutacon.english.restating import can_restate, restated
from mutacon.english.scope import CUES
from mutacon.english.voicing import words_of
from mutacon.records import CONTRADICTION, ENTAILMENT, Edit

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_UNTRUE = ("it is not true that", "it is not the case that", "it is false that")
_UNSURE = CUES["negative"] | CUES["conditional"] | CUES["hedge"] | {"could", "might", "would", "it"}
_UNSURE |= CUES["existential"] | CUES["occasional"] | {"may", "only", "almost", "so", "rather"}
_UNSURE |= {"generally", "usually", "typically", "always", "still", "just", "significantly"}
_MAX_EMBEDDED = 20


def mutations(
    reading: Reading, names: Iterable[str], rng: Random
) -> Iterator[tuple[Claim, Sequence[Edit]]]:
    """Each contradiction that one of these strategies finds inside a claim."""
    seed = rng.random()
    strategies = [(name, reading.strategies[name]) for name in names if name in reading.strategies]
    for sentence in dict.fromkeys(claim.sentence for claim in reading.claims):
        claims = [claim for claim in reading.claims if claim.sentence is sentence]
        for name, strategy in strategies:
            own = Random(content_hash(seed, sentence.text, name))
            for edits in strategy.propose(sentence, own):
                repaired = apply_edits(sentence, edits)
                fitting = [claim for claim in claims if repaired and claim.covers(repaired)]
                if not fitting:
                    reading.refusals["outside_a_claim"] += 1
                    continue
                claim = min(fitting, key=lambda claim: len(claim.parts))
                # What leans on the edit does no harm if the cutter has left it out.
                lean = (
                    what_leans(sentence, edits)
                    if getattr(strategy, "TEST_LEANING", False)
                    else None
                )
                if lean is not None and claim.has(lean.support):
                    reading.refusals[lean.reason.name] += 1
                else:
                    yield claim, edits


def opposites(claim: Claim, edits: Sequence[Edit], said: str, other: str) -> Iterator[Offer]:
    """The claim and its opposite, against the passage and, if it can be edited, against its own.

    `said` and `other` are the words that differ, without and with the edits.
    """
    opposite = claim.render(edits)
    yield Offer(claim, opposite, CONTRADICTION, rules_out(said, other))
    if can_restate(claim):
        changed = restated(claim, edits)
        yield Offer(claim, claim.text, CONTRADICTION, rules_out(other, said), changed)
        yield Offer(claim, opposite, ENTAILMENT, says(other), changed)


def _can_be_embedded(claim: Claim) -> bool:
    """Whether the claim is short, affirmative and firm, so that it reads well after "that"."""
    first = claim.parts[0]
    is_subject_first = isinstance(first, str) or first == claim.subject.left_edge.i
    is_hedged = (
        claim.words & _UNSURE or claim.head.lemma_ in CUES["reporting"] | CUES["intensional"]
    )
    is_short = len(claim.parts) <= _MAX_EMBEDDED and is_one_predicate(claim)
    is_hedged = is_hedged or any(word.dep_ == "ccomp" for word in claim.head.rights)
    if any(word.dep_ == "advmod" and claim.has(word) for word in claim.head.lefts):
        return False  # the denial could be of "conveniently" alone
    return is_subject_first and is_short and not is_hedged


def called_untrue(claim: Claim, text: str, rng: Random) -> str | None:
    """ "It is not true that" before a wording of the claim that opens as the claim does."""
    is_alike = text.split()[0] == claim.text.split()[0]
    if not (is_alike and _can_be_embedded(claim) and CUES["negative"].isdisjoint(text.split())):
        return None
    opening, first = words_of(claim, claim.parts)[:1], claim.tokens[0]
    is_name = first.ent_type_ in ("PERSON", "GPE") or not first.is_title
    is_name |= first.ent_type_ == "ORG" and not is_common_word(first.text)
    if first.pos_ != "DET" and first.nbor().like_num:
        return None  # "Table 2"
    if opening.isupper() and not is_name and not isinstance(claim.parts[0], str):
        return None  # "Leptin" may owe its capital to its place
    return claim.finish(rng.choice(_UNTRUE), opening + text[1:])


def says(words: str) -> str:
    return f"The passage says {quoted(words)}."


def rules_out(said: str, claimed: str) -> str:
    return f"The passage says {quoted(said)}, which rules out {quoted(claimed)}."


def implies(said: str, claimed: str) -> str:
    return f"The passage says {quoted(said)}, and {quoted(claimed)} follows."


def leaves_open(said: str, claimed: str) -> str:
    return f"The passage says {quoted(said)}, which leaves {quoted(claimed)} open."


def quoted(words: str) -> str:
    return f'"{words.strip().removesuffix(".")}"'


def difference(claim: Claim, edits: Sequence[Edit]) -> tuple[str, str]:
    """The words from the first edit to the last, as they are and as they become."""
    old, new = claim.text.split(), claim.render(edits).split()
    start = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    pairs = zip(reversed(old[start:]), reversed(new[start:]), strict=False)
    shared = next(
        (at for at, (a, b) in enumerate(pairs) if a != b), min(len(old), len(new)) - start
    )
    # An added or dropped word is shown with the word after it.
    shared -= shared > 0 and start + shared in (len(old), len(new))
    return " ".join(old[start : len(old) - shared]), " ".join(new[start : len(new) - shared])
