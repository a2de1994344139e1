"""The error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class MutaConError(Exception):
    """Bad input or a missing resource. The message names the cause and the fix."""


class GateError(MutaConError):
    """A checker fell short of a gate. Every output has been written, and the exit status is 3."""


def valid_names(name: str, names: Iterable[str]) -> str:
    """The end of an error about an unknown name: the closest match, then all valid names."""
    choices = sorted(names)
    closest = get_close_matches(name, choices, n=1)
    guess = f"Did you mean '{closest[0]}'? " if closest else ""
    return f"{guess}Choose from: {', '.join(choices)}."
