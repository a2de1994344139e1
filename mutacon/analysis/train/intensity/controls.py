"""Pairs that are no mutants. Without them a model learns that every pair contradicts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mutacon.analysis.train.intensity.data import MUTANT, ScoredPair
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import NliSettings
from mutacon.core.hashing import unit_hash
from mutacon.core.terminal import progress_bar
from mutacon.errors import MutaConError
from mutacon.models.nli import NliScorer

KINDS = ("identical", "shortened", "extended", "unrelated")

# A bracket, a closing clause or a closing phrase. The scorer labels the result, so a cut that
# happens to change the meaning gives no wrong label.
_DETAILS = (
    re.compile(r" \([^()]*\)"),
    re.compile(r"(,|;) (and|but|which|while|where|including|with|although)\b[^;]*?(?=[.!?]?$)"),
    re.compile(r" (in|on|at|during|after|before|for|with|from|by)( [^\s,;]+){1,5}?(?=[.!?]$)"),
)
_FEWEST_WORDS = 3


class Control(NamedTuple):
    premise: str
    hypothesis: str
    kind: str
    held_out: bool


def choose_controls(pairs: Sequence[ScoredPair], per_sentence: float, seed: int) -> list[Control]:
    """Each kind in equal measure. No control joins a held-out sentence to a trained one."""
    controls = []
    for held_out in (False, True):
        sentences = {p.premise for p in pairs if p.kind == MUTANT and p.held_out == held_out}
        order = sorted(sentences, key=lambda text: unit_hash(seed, "neighbour", text))
        for text, other in zip(order, order[1:] + order[:1], strict=True):
            controls += [
                Control(premise, hypothesis, kind, held_out)
                for kind, premise, hypothesis in _controls_of(text, other)
                if unit_hash(seed, kind, text) < per_sentence / len(KINDS)
            ]
    return controls


def label_controls(
    controls: Sequence[Control], scorer: NliSettings, common: CommonSettings
) -> list[ScoredPair]:
    """Those that are too long for the scorer are left out."""
    if not controls:
        return []
    try:
        with progress_bar("labelling controls", len(controls), "pair") as bar:
            scores = NliScorer(scorer, common).score([row[:2] for row in controls], bar.update)
    except MutaConError as error:
        raise MutaConError(f"{error} To train without the scorer, set controls=0.") from error
    return [
        ScoredPair(row.premise, row.hypothesis, row.kind, None, row.held_out, *score)
        for row, score in zip(controls, scores, strict=True)
        if score is not None
    ]


def shorten(text: str) -> str | None:
    """The sentence without one detail, which it will most often entail."""
    for detail in _DETAILS:
        shorter = detail.sub("", text, count=1)
        if shorter != text and len(shorter.split()) >= _FEWEST_WORDS:
            return shorter
    return None


def _controls_of(text: str, other: str) -> Iterator[tuple[str, str, str]]:
    yield "identical", text, text
    if shorter := shorten(text):
        yield "shortened", text, shorter
        yield "extended", shorter, text
    if other != text:
        yield "unrelated", text, other
