"""The first screen: one checker's score, and where it goes wrong, in plain words."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mutacon.analysis.evaluate.figures import extent
from mutacon.analysis.evaluate.job import Result
from mutacon.analysis.evaluate.predictions import Outcome, grouped
from mutacon.analysis.report.content import Figure, Verdict, Weakness
from mutacon.analysis.report.groups import read_marks
from mutacon.analysis.report.highlight import excerpt, marked_passage
from mutacon.core.terminal import say

_WEAKEST = 3
# A kind with fewer rows is named only if no larger one went wrong, as it may have been unlucky.
_FEW_ROWS = 10
_EXCERPT_CHARACTERS = 260
_LINE = 96
_MEANINGS = {
    "balanced_accuracy": ("balanced accuracy", "guessing gives 50%"),
    "missed_error_rate": ("missed errors", "unsupported claims that it let through"),
    "false_alarm_rate": ("false alarms", "supported claims that it flagged"),
    "auc": ("AUC", "how often it scores the supported claim higher"),
    "accuracy": ("three-way", "it names the right one of three labels"),
    "group_accuracy": ("whole groups", "it names every label of a group"),
    "contradiction_nearer_rate": ("contradiction nearer", "it scores no lower than a paraphrase"),
}
_TRUTHS = {
    "entailment": "supported",
    "neutral": "left open by the passage",
    "contradiction": "contradicted",
    "not_entailment": "not supported",
}
_LABEL_NAMES = {label: f"claims that are {truth}" for label, truth in _TRUTHS.items()}


def verdict_of(result: Result) -> Verdict:
    metrics, gate = result.metrics, result.metrics["gate"]
    shown = [name for name in _MEANINGS if metrics[name] is not None]
    if metrics["model"]["kind"] != "embedder":
        shown = [name for name in shown if name != "contradiction_nearer_rate"]
    return Verdict(
        title=f"{result.name} on {result.benchmark.title}: {extent(metrics)}",
        figures=[_figure(metrics, name) for name in shown],
        threshold=_threshold(metrics),
        weakest=list(_weakest(result)),
        gate_passed=gate and gate["passed"],
        shortfalls=[_shortfall(check) for check in gate["checks"] if not check["met"]]
        if gate
        else [],
    )


def print_verdict(verdict: Verdict) -> None:
    say(f"\n{verdict.title}\n")
    for figure in verdict.figures:
        say(f"  {figure.name:<21}{figure.value:>6}  {f'({figure.interval})':<17}{figure.meaning}")
    say(f"\n{textwrap.fill(verdict.threshold, _LINE)}")
    say("\nWeakest at:" if verdict.weakest else "\nIt made no mistake.")
    for number, weakness in enumerate(verdict.weakest, start=1):
        say(f"\n{number}. {weakness.title}: {weakness.score}")
        lines = {
            "Passage": "".join(text for text, _ in weakness.passage),
            "Claim": weakness.claim,
            "Mistake": weakness.mistake,
            "Why": weakness.why,
        }
        for name, text in lines.items():
            if text:
                plain = "".join(letter if letter.isprintable() else " " for letter in text)
                lead = f"   {name + ':':<9}"
                say(textwrap.fill(plain, _LINE, initial_indent=lead, subsequent_indent=" " * 12))


def _figure(metrics: Mapping[str, Any], name: str) -> Figure:
    low, high = metrics["intervals"][name]
    title, meaning = _MEANINGS[name]
    return Figure(title, f"{metrics[name]:.1%}", f"{low:.0%} to {high:.0%}", meaning)


def _shortfall(check: Mapping[str, Any]) -> str:
    name = _MEANINGS[check["figure"]][0] + (f" on {check['kind']}" if check["kind"] else "")
    found = "not measurable" if check["value"] is None else f"{check['value']:.1%}"
    words, side = ("at least", "floor") if "floor" in check else ("at most", "ceiling")
    return f"{name[0].upper()}{name[1:]}: {found}, where {words} {check[side]:.1%} is required"


def _threshold(metrics: Mapping[str, Any]) -> str:
    threshold, fit = metrics["threshold"], metrics["threshold_fit"]
    if threshold is None:
        return "No threshold applies: the checker answers with labels."
    rule = f"Threshold: a score of {threshold:.6g} or more counts as supported."
    if not fit:
        return rule
    rate = fit["false_alarm_rate"]
    aim = "the best balance" if rate is None else f"at most {100 * rate:g}% false alarms"
    return f"{rule} It was chosen for {aim} on {fit['rows']:,} other rows."


def _weakest(result: Result) -> Iterator[Weakness]:
    """By kind or, for a file that has none, by label."""
    has_kinds = bool(result.metrics["by_kind"])
    slices = result.metrics["by_kind" if has_kinds else "by_label"]
    wrong = grouped(
        (row for row in result.outcomes if not row.correct),
        lambda row: row.example.kind if has_kinds else row.example.label,
    )

    def score(name: str) -> float:
        return float(slices[name]["balanced_accuracy"])

    chosen = sorted(wrong, key=lambda name: (slices[name]["rows"] < _FEW_ROWS, score(name)))
    examples = {name: _plainest(wrong[name]) for name in sorted(chosen[:_WEAKEST], key=score)}
    ids = {row.example.id for row in examples.values()}
    marks = read_marks(result.benchmark.release, result.benchmark.config, ids)
    words = result.trial.settings.kind_names if has_kinds else _LABEL_NAMES
    for name, row in examples.items():
        # Without the edits: a reader should see the passage as the checker did.
        passage = marked_passage(row.example.premise, marks.get(row.example.id, {}).get("evidence"))
        title = f"{words[name]} ({name})" if name in words else name.replace("_", " ")
        yield Weakness(
            title=title[0].upper() + title[1:],
            score=_slice_score(slices[name], len(wrong[name])),
            passage=excerpt(passage, _EXCERPT_CHARACTERS),
            claim=row.example.hypothesis,
            mistake=_mistake(row),
            why=row.example.why,
        )


def _slice_score(figures: Mapping[str, Any], mistakes: int) -> str:
    measure = "right" if figures["auc"] is None else "balanced accuracy"
    count = f"{mistakes:,} of {figures['rows']:,} rows wrong"
    return f"{figures['balanced_accuracy']:.0%} {measure}, {count}"


def _plainest(mistakes: Sequence[Outcome]) -> Outcome:
    """An answered row of the commoner mistake, and the quickest of those to read."""
    mostly_alarms = 2 * sum(row.is_entailed for row in mistakes) > len(mistakes)
    return min(
        mistakes,
        key=lambda row: (
            not row.prediction.answered,
            row.is_entailed != mostly_alarms,
            len(row.example.premise) + 4 * len(row.example.hypothesis),
        ),
    )


def _mistake(row: Outcome) -> str:
    prediction, truth = row.prediction, _TRUTHS[str(row.example.label)]
    if not prediction.answered:
        return f"The claim is {truth}; the checker gave no answer ({prediction.label})."
    score = "" if prediction.score is None else f" (score {prediction.score:.3g})"
    verb = "passed" if row.supported else "flagged"
    return f"The claim is {truth}, but the checker {verb} it{score}."
