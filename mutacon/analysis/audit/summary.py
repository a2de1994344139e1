"""An audit's metrics, in words and tables for the terminal."""

from collections.abc import Mapping
from typing import Any

from mutacon.core.terminal import print_table, say

_QUESTIONS = {
    "balanced": "can the label be told without reading both sentences?",
    "default": "can one sentence alone tell a mutant from a source? (two rows a pair)",
    "claims": "can the claim alone, or its overlap with the passage, tell the label?",
    "challenge": "can the passage alone, or its overlap with the claim, tell the label?",
    "data": "can the label be told without the context?",
}
_SHIFTS = {"all": "all rows", "partial_right": "partial-input model right"}


def print_audit(metrics: Mapping[str, Mapping[str, Any]]) -> None:
    for name, found in metrics.items():
        say(f"\nAudit of {name}: {_QUESTIONS[name]}")
        print_left_out(found["left_out"])
        if found["status"] == "ok":
            _print_findings(found)
        else:
            say(found["message"])
        if name == "default" and found.get("artifact_found"):
            say("That is usual for plain mutants. Test models on `balanced`.")


def print_left_out(left_out: Mapping[str, Mapping[str, int]]) -> None:
    for split, reasons in left_out.items():
        counts = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items())
        say(f"Left out of {split}: {counts}.")


def print_estimates(title: str, what: str, estimates: Mapping[str, Mapping[str, float]]) -> None:
    rows = [
        (name, each["value"], f"{each['low']:.3f} to {each['high']:.3f}", f"{each['rows']:,}")
        for name, each in estimates.items()
    ]
    if rows:
        print_table(title, ("", what, "95% interval", "rows"), rows)


def _print_findings(found: Mapping[str, Any]) -> None:
    if found["sampled"]:
        say(f"Measured on a sample: {found['rows']:,} of {found['total_rows']:,} rows.")
    for model, count in found["too_long"].items():
        say(f"Left out for {model}: {count:,} too_long.")
    how = f"{found['folds']}-fold cross-validation" if found["folds"] > 1 else "the test split"
    print_estimates(f"Accuracy, on {how}", "accuracy", found["accuracy"])
    if found["artifact_found"]:
        print_estimates(
            f"The {_side(found)} alone, by strategy or kind", "accuracy", found["by_strategy"]
        )
    shifts = {_SHIFTS[name]: each for name, each in found.get("confidence_shift", {}).items()}
    print_estimates("The context raises confidence in the correct label", "share", shifts)
    say("")
    for label, words in found["giveaways"].items():
        say(f"Give-away words for {label}: {', '.join(words)}")
    for strategy, lists in found["giveaways_by_strategy"].items():
        for label, words in lists.items():
            say(f"Give-away words for {label}, in {strategy}: {', '.join(words)}")
    say(_verdict(found))


def _side(found: Mapping[str, Any]) -> str:
    return "premise" if found["partial_input"] == "premise_only" else "target"


def _verdict(found: Mapping[str, Any]) -> str:
    if found["artifact_found"]:
        return f"Artifact found: the {_side(found)} alone beats the commonest label."
    finding = f"the {_side(found)} alone does not clearly beat the commonest label"
    if found["giveaways"] or found["giveaways_by_strategy"]:
        return f"Possible artifact: {finding}, but the words above give some rows away."
    return f"No artifact found: {finding}, and no word gives a label away."
