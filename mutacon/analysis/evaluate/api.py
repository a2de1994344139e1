"""`mutacon evaluate` for a function, from Python."""

from collections.abc import Callable, Sequence
from typing import Any

from mutacon.core.quiet import silence_libraries
from mutacon.errors import MutaConError


def evaluate_checker(check: Callable[..., Any], overrides: Sequence[str] = ()) -> dict[str, Any]:
    """Test `check(premise, hypothesis)`, write the outputs, and return what metrics.json holds.

    `overrides` are those of `mutacon evaluate`, such as `["config=claims", "threshold=fit"]`.
    A gate that is not met raises `mutacon.errors.GateError`, once the outputs are written.
    """
    from mutacon.analysis.evaluate.settings import load_evaluations

    if not callable(check):
        raise MutaConError(f"{check!r} is no function. Pass check itself, not its name or result.")
    lines = [overrides] if isinstance(overrides, str) else overrides
    if not isinstance(lines, Sequence) or not all(isinstance(line, str) for line in lines):
        raise MutaConError(f"{overrides!r} is no list of settings, such as ['config=claims'].")
    silence_libraries()
    name = getattr(check, "__name__", type(check).__name__)
    jobs = load_evaluations(["model=function", f"model.target={name}", *_own_model(lines)])

    from mutacon.analysis.evaluate.run import Evaluation

    evaluation = Evaluation(jobs, check)
    evaluation.run()
    evaluation.check()
    return evaluation.metrics


def _own_model(lines: Sequence[str]) -> list[str]:
    for line in lines:
        if line.startswith(("model=", "model.target=")) and line != "model=function":
            raise MutaConError(f"The model under test is `check`. Leave out {line}.")
    return [line for line in lines if line != "model=function"]
