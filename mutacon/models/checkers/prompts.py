"""Turns a pair into a prompt, and a free-text reply into a label."""

import re

from mutacon.core.config.checkers import PromptSettings

_PLACEHOLDER = re.compile(r"\{(premise|hypothesis)\}")
_THINKING = re.compile(r"\A.*</think>", re.DOTALL)
_DECORATION = re.compile(r"[*_`\"“”‘#]")
_LEAD_IN = r"(?:(?:the |my )?(?:final |correct )?answer(?: is)?\s*:?\s*)?'?"
# An answer must stand alone: "No doubt they clash" is not a no.
_ANSWER_END = r"['’]?[ \t]*(?:[.,;:!(\n]|[-–—]\s|\Z|(?<=\s)(?:they|it|the|because)\b)"


def render_prompt(prompt: PromptSettings, premise: str, hypothesis: str) -> str:
    """One pass over the template, so that braces in a sentence stay as they are."""
    sentences = {"premise": premise, "hypothesis": hypothesis}
    return _PLACEHOLDER.sub(lambda match: sentences[match[1]], prompt.template)


def parse_reply(prompt: PromptSettings, reply: str) -> str | None:
    """The label whose answer opens the reply. None if there is none, or it lists several."""
    labels = {_plain(answer): label for label, group in prompt.answers.items() for answer in group}
    answers = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    text = _plain(_THINKING.sub("", reply))
    first = re.match(rf"{_LEAD_IN}({answers}){_ANSWER_END}", text)
    if not first:
        return None
    second = re.match(
        rf"\W*(?:or |and )?({answers})(?:{_ANSWER_END}|\?| or )", text[first.end(1) :]
    )
    return None if second and labels[second[1]] != labels[first[1]] else labels[first[1]]


def finished_part(reply: str) -> str:
    """Of a reply that was cut off: its whole sentences, or the one word that it consists of."""
    text = _THINKING.sub("", reply).strip()
    if len(text.split()) == 1:
        return text
    return text[: max(map(text.rfind, ".!\n")) + 1]


def _plain(text: str) -> str:
    return _DECORATION.sub("", text).strip().casefold()
