"""Prints mutants and claims, with their edits highlighted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from mutacon.core.terminal import console, say
from mutacon.records import LABELS, ClaimPair, Edit, Mutant

if TYPE_CHECKING:
    from mutacon.strategies.mutator import Outcome

_HIGHLIGHT = "bold reverse"


def show_mutants(text: str, mutants: Sequence[Mutant], scores: Sequence[float] | None) -> None:
    say(text)
    if not mutants:
        say("  No rule found a safe contradiction in this sentence.")
    names = _column([mutant.strategy for mutant in mutants], scores)
    for mutant, name in zip(mutants, names, strict=True):
        _show_edited(f"  {name}  ", mutant.mutant, mutant.edits)


def show_claims(
    text: str, pairs: Sequence[ClaimPair], scores: Sequence[float] | None, *, with_why: bool
) -> None:
    """First the claims about the passage as it is, then those that an edit to it bears on."""
    say(text)
    if not pairs:
        say("  No rule found a safe claim in this passage.")
    names = _column([f"{pair.label:<13}  {pair.kind}" for pair in pairs], scores)
    rows = sorted(zip(pairs, names, strict=True), key=lambda row: LABELS.index(row[0].label))
    by_claim: dict[str | None, list[tuple[ClaimPair, str]]] = {None: []}
    for pair, name in rows:
        by_claim.setdefault(pair.hypothesis if pair.premise_edits else None, []).append(
            (pair, name)
        )
    for claim, versions in by_claim.items():
        if claim is not None:
            say(f"\n  With the passage edited, for the claim: {claim}")
        for pair, name in versions:
            if claim is None:
                say(f"  {name}  {pair.hypothesis}")
            else:
                say(f"  {name}  {_changes(pair.premise_edits)}")
            if with_why:
                console().print(f"  {' ' * len(name)}  {pair.why}", style="dim", soft_wrap=True)


def show_strategy_refusals(outcome: Outcome, strategies: Sequence[str]) -> None:
    refusals = outcome.refusals
    say("  Passed over:")
    for name in strategies:
        for refusal in refusals.get(name, ()):
            say(f"    {name}: {refusal.phrase}")
    heard = {*refusals, *outcome.errors, *(mutant.strategy for mutant in outcome.kept)}
    heard.update(mutant.strategy for mutant, _ in outcome.dropped)
    if silent := [name for name in strategies if name not in heard]:
        say(f"    No word to work on: {', '.join(silent)}")


def show_refusals(counts: Mapping[str, int]) -> None:
    if counts:
        say("  Passed over:")
    for reason, count in sorted(counts.items()):
        say(f"    {reason.replace('.', ': ', 1)} ({count})")


def _column(names: list[str], scores: Sequence[float] | None) -> list[str]:
    if scores is not None:
        names = [f"{score:.3f}  {name}" for score, name in zip(scores, names, strict=True)]
    width = max(map(len, names), default=0)
    return [name.ljust(width) for name in names]


def _show_edited(prefix: str, edited: str, edits: Sequence[Edit]) -> None:
    screen = console()
    line, shift = Text(prefix + edited), len(prefix)
    for edit in sorted(edits):
        line.stylize(_HIGHLIGHT, edit.start + shift, edit.start + shift + len(edit.new))
        shift += len(edit.new) - len(edit.old)
    if not screen.color_system or any(not edit.new for edit in edits):
        line.append(f"  {_changes(edits)}", style="dim")
    screen.print(line, soft_wrap=True)


def _changes(edits: Sequence[Edit]) -> str:
    return f"[{'; '.join(f'{edit.old.strip()} -> {edit.new.strip()}' for edit in edits)}]"
