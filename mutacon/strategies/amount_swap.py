"""Turns round the two figures of "from 19% in 2012 to 23%"."""

from __future__ import annotations

import re

from mutacon.english.numbers import is_year
from mutacon.records import Edit

_HEDGE = (
    r"(?:(?:about|around|almost|nearly|roughly|approximately"
    r"|(?:less|fewer|more) than|over|under) )?"
)
_FIGURE = r"(?:(?:US)?[$£€]?\d[\d,.]*(?<![,.])|(?:two|three|four|five|six|seven|eight|nine|ten)\b)"
_SPREAD = r"(?: ?(?:\+/-|±) ?[\d.]+(?<!\.))?"
_UNIT = r"(?:%|[a-zA-Z]{1,2}\b| (?:percent|per cent|million|billion|thousand)\b)?"
_COUNTED = r"(?: (?!(?:to|from|in|for|during|up|down)\b)[a-z]+){0,3}"
_WHEN = (
    r"(?: (?:in|at|for|during|as of) (?:the )?(?:fiscal |year ended )*"
    r"(?:[A-Z][a-z]+ (?:\d\d?, )?)?\d{4}s?(?: census)?)?"
)
_AMOUNTS = re.compile(
    rf"(?:from|to) ({_HEDGE}{_FIGURE}{_SPREAD})({_UNIT}){_COUNTED}{_WHEN},? "
    rf"(?:to|from) ({_HEDGE}{_FIGURE}{_SPREAD})({_UNIT})"
    r"(?![\w/–-]|[.,:]\d| \(\d| (?:hundred|trillion|[ap]\.?m|BC|AD)\b)"
)
_SHARE = re.compile(r"\d ?(%|per ?cent)|\b(doubled|tripled|halved|\w+fold)\b")
_RESTATED = re.compile(r"\b(increase|decrease|rise|fall|drop|decline|gain|loss|up|down)\b")


def swap_amounts(text: str, start: int) -> list[Edit]:
    """The edits for the "from" or "to" at `start`; none for a span of years or hours."""
    match = _AMOUNTS.match(text, start)
    if match is None or is_year(match[1]) or is_year(match[3]):
        return []
    if "from " not in match[0] or "to " not in match[0]:
        return []
    # A rise of 25% turns round to a fall of 20%.
    has_share = _SHARE.search(text[:start] + text[match.end() :]) is not None
    if _RESTATED.search(text, match.end()) or has_share:
        return []
    if {match[2], match[4]} & {"am", "pm", "st", "nd", "rd", "th"}:
        return []
    # In "from 10 to 20%" the one unit serves both figures, and stays.
    is_shared = not match[2] and match[4].endswith(("%", "cent"))
    if not match[2] and match[4] and not is_shared and "," not in match[1]:
        return []
    first = match[1] + match[2]
    second = match[3] if is_shared else match[3] + match[4]
    if first == second or "1" in (first, second):
        return []
    return [
        Edit(match.start(1), match.start(1) + len(first), first, second),
        Edit(match.start(3), match.start(3) + len(second), second, first),
    ]
