"""A model behind an OpenAI-compatible server."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

import openai

from mutacon.core.config.checkers import EndpointSettings, PromptSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.checkers.base import REFUSED, TOO_LONG, UNPARSEABLE, Pair, Prediction
from mutacon.models.checkers.prompts import parse_reply, render_prompt

# The client insists on a key, and a local server ignores it.
_NO_KEY = "none"
# Placeholders such as "no" or "x" are no secrets, and hiding them would garble replies.
_SHORTEST_SECRET = 8
_QUEUED_PER_THREAD = 8
_QUOTED_CHARACTERS = 300
_TOO_LONG = re.compile(r"context[ _](length|size|window)|max_model_len|prompt is too long", re.I)


class EndpointPredictor:
    def __init__(self, settings: EndpointSettings, prompt: PromptSettings, cache_dir: Path) -> None:
        self._settings, self._prompt = settings, prompt
        self._request = {key: value for key, value in settings.request.items() if value is not None}
        self._key = os.environ.get(settings.api_key_env, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise MutaConError(
                f"${settings.api_key_env} holds characters that no key has. Reset it."
            )
        identity = settings.base_url, settings.name, settings.system, self._request
        self._cache = ScoreCache(cache_dir, "endpoint", *identity)

    def describe(self) -> dict[str, Any]:
        return {
            "base_url": self._settings.base_url,
            "served_model": self._settings.name,
            "request": self._request,
            "system": self._settings.system,
            "prompt": self._prompt.model_dump(),
        }

    def predict(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Prediction]:
        prompts = [render_prompt(self._prompt, *pair) for pair in pairs]
        replies: dict[str, Any] = self._cache.get(prompts)
        fresh = self._ask_all(
            [prompt for prompt in dict.fromkeys(prompts) if prompt not in replies]
        )
        for prompt in prompts:
            if prompt not in replies:
                replies[prompt] = next(fresh)
            progress(1)
            text, problem = replies[prompt]["text"], replies[prompt].get("problem")
            yield Prediction(problem or parse_reply(self._prompt, text) or UNPARSEABLE, reply=text)

    def _ask_all(self, prompts: Sequence[str]) -> Iterator[dict[str, str]]:
        """The replies in order. After one failure, no further request starts."""
        settings = self._settings
        stop, errors = Event(), list[Exception]()

        def ask(prompt: str) -> dict[str, str] | None:
            if stop.is_set():
                return None
            try:
                reply = self._ask(client, prompt)
                if reply.get("problem") != TOO_LONG:  # the server's limit may be raised
                    self._cache.put({prompt: reply})
                return reply
            except Exception as error:
                errors.append(error)
                stop.set()
                return None

        client = openai.OpenAI(
            base_url=settings.base_url,
            api_key=self._key or _NO_KEY,
            timeout=settings.timeout,
            max_retries=settings.retries,
        )
        window = settings.concurrency * _QUEUED_PER_THREAD
        with client, ThreadPoolExecutor(settings.concurrency) as pool:
            try:
                queued: deque[Future] = deque(pool.submit(ask, one) for one in prompts[:window])
                for position in range(window, window + len(prompts)):
                    if (reply := queued.popleft().result()) is None:
                        raise errors[0]
                    queued.extend(pool.submit(ask, one) for one in prompts[position : position + 1])
                    yield reply
            finally:
                stop.set()

    def _ask(self, client: openai.OpenAI, prompt: str) -> dict[str, str]:
        system = self._settings.system
        messages = [{"role": "system", "content": system}] if system else []
        try:
            completion = client.chat.completions.create(
                model=self._settings.name,
                messages=[*messages, {"role": "user", "content": prompt}],
                extra_body=self._request,
            )
            choice = completion.choices[0]
            text = self._without_key(str(choice.message.content or ""))
            is_refusal = bool(choice.message.refusal) or choice.finish_reason == "content_filter"
            return {"text": text, "problem": REFUSED} if is_refusal else {"text": text}
        except openai.APIError as error:
            if isinstance(error, openai.BadRequestError):
                if error.code == "content_filter":
                    return {"text": "", "problem": REFUSED}
                if _TOO_LONG.search(error.message):
                    return {"text": "", "problem": TOO_LONG}
            # Without the cause, whose text may quote the key.
            raise MutaConError(self._explain(error)) from None
        except (AttributeError, IndexError, TypeError, ValueError):
            raise MutaConError(
                f"{self._settings.base_url} answered with something other than a chat completion. "
                "Check model.base_url, which usually ends in /v1."
            ) from None

    def _explain(self, error: openai.APIError) -> str:
        settings = self._settings
        if isinstance(error, openai.APITimeoutError):
            return (
                f"{settings.base_url} gave no answer within {settings.timeout:g} s. Raise "
                "model.timeout, or lower model.concurrency."
            )
        if isinstance(error, openai.APIConnectionError):
            return f"Cannot reach {settings.base_url}. Start the server, or correct model.base_url."
        key_advice = f"{'Check' if self._key else 'Put'} the key in ${settings.api_key_env}."
        advice = {
            400: "Check model.name and model.request.",
            401: key_advice,
            403: key_advice,
            404: "Check model.name and model.base_url, which usually ends in /v1.",
            429: "Lower model.concurrency, or raise model.retries.",
        }.get(getattr(error, "status_code", 0), "Check the server's log, or try again later.")
        said = " ".join(self._without_key(error.message).split())[:_QUOTED_CHARACTERS]
        return f"{settings.base_url} refused a request ({said}). {advice}"

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text
