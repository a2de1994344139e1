"""What checkers behind a URL share: the key, and how long a request may take."""

import os

from mutacon.core.config.checkers import ServiceSettings
from mutacon.errors import MutaConError

# Placeholders such as "no" or "x" are no secrets, and hiding them would garble replies.
_SHORTEST_SECRET = 8
_QUOTED_CHARACTERS = 400
_LONGEST_PAUSE = 120


class ApiKey:
    def __init__(self, variable: str) -> None:
        self.value = os.environ.get(variable, "").strip()
        self.advice = f"{'Check' if self.value else 'Put'} the key in ${variable}."
        if not (self.value.isascii() and self.value.isprintable()):
            raise MutaConError(f"${variable} holds characters that no key has. Reset it.")

    def hide(self, text: str) -> str:
        return text.replace(self.value, "[key]") if len(self.value) >= _SHORTEST_SECRET else text

    def excerpt(self, text: str) -> str:
        """What a server said, fit for a message."""
        return " ".join(self.hide(text).split())[:_QUOTED_CHARACTERS]


def deadline(settings: ServiceSettings) -> float:
    """For a request with its retries. A reply that trickles in never trips the client's timeout."""
    return 2 * settings.timeout + settings.retries * (settings.timeout + _LONGEST_PAUSE) + 1


def timeout_advice(url: str, settings: ServiceSettings) -> str:
    return (
        f"{url} gave no answer within {settings.timeout:g} s. Raise model.timeout, or lower "
        "model.concurrency."
    )
