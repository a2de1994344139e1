"""A model behind an OpenAI-compatible server."""

import re
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import openai

from mutacon.core.config.checkers import EndpointSettings, PromptSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.checkers.base import (
    REFUSED,
    TOO_LONG,
    UNPARSEABLE,
    Answers,
    Prediction,
    describe_row,
)
from mutacon.models.checkers.calls import Overdue, run_calls
from mutacon.models.checkers.completions import CUT_OFF, FAILED, Reply, read_completion, read_error
from mutacon.models.checkers.prompts import finished_part, parse_reply, render_prompt
from mutacon.models.checkers.services import ApiKey, deadline, timeout_advice
from mutacon.records import NEUTRAL, Pair

# The client insists on a key, and a local server ignores it.
_NO_KEY = "none"
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 8
# A limit of up to this many tokens is never what crowds a prompt out.
_USUAL_REPLY = 64
_OLD_LIMIT, _NEW_LIMIT = "max_tokens", "max_completion_tokens"
_WANTS_NEW_LIMIT = re.compile(rf"(?=.*{_NEW_LIMIT}).*(unsupported|not supported|instead)", re.I)
_CONTEXT_SIZE = re.compile(r"(?:context (?:length|size|window)|max_model_len)\D{0,20}(\d+)", re.I)


class EndpointPredictor:
    def __init__(self, settings: EndpointSettings, prompt: PromptSettings, cache_dir: Path) -> None:
        self._settings, self._prompt = settings, prompt
        self._request = {key: value for key, value in settings.request.items() if value is not None}
        self._sent = self._request
        self._key = ApiKey(settings.api_key_env)
        identity = settings.base_url, settings.name, settings.system, self._request
        self._cache = ScoreCache(cache_dir, "endpoint", *identity) if settings.cache else None

    def describe(self) -> dict[str, Any]:
        return {
            "base_url": self._settings.base_url,
            "served_model": self._settings.name,
            "request": self._request,
            "system": self._settings.system,
            "prompt": self._prompt.model_dump(),
        }

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        settings = self._settings
        waiting = defaultdict(list)
        for position, row in enumerate(rows):
            waiting[render_prompt(self._prompt, row.premise, row.hypothesis)].append(position)

        def settle(prompt: str, prediction: Prediction) -> Answers:
            progress(len(waiting[prompt]))
            return ((position, prediction) for position in waiting.pop(prompt))

        def ask(prompt: str) -> Prediction:
            try:
                reply = self._ask(client, prompt)
            except MutaConError as error:
                raise MutaConError(f"{error}{describe_row(rows[waiting[prompt][0]])}") from None
            prediction = self._judge(reply)
            if self._cache and _is_final(prediction):
                self._cache.put({prompt: reply})
            return prediction

        for prompt, reply in self._cache.get(list(waiting)).items() if self._cache else ():
            if _is_final(prediction := self._judge(reply)):
                yield from settle(prompt, replace(prediction, cached=True))
        with openai.OpenAI(
            base_url=settings.base_url,
            api_key=self._key.value or _NO_KEY,
            timeout=settings.timeout,
            max_retries=settings.retries,
        ) as client:
            try:
                for answer in run_calls(ask, [*waiting], settings.concurrency, deadline(settings)):
                    yield from settle(*answer)
            except Overdue:
                raise MutaConError(timeout_advice(settings.base_url, settings)) from None

    def _judge(self, reply: Mapping[str, str]) -> Prediction:
        text, problem = reply["text"], reply.get("problem")
        if problem in (REFUSED, TOO_LONG):
            return Prediction(problem, reply=text)
        if label := parse_reply(self._prompt, finished_part(text) if problem == CUT_OFF else text):
            return Prediction(label, reply=text, three_way=NEUTRAL in self._prompt.answers)
        answers = ", ".join(spellings[0] for spellings in self._prompt.answers.values())
        advice = f"A reply must open with one of: {answers}. Change model.system or the prompt."
        if problem == CUT_OFF:
            advice = f"The reply was cut off at the token limit. Raise {self._limit_key}."
        return Prediction(UNPARSEABLE, reply=text, advice=advice)

    @property
    def _limit_key(self) -> str:
        return f"model.request.{_NEW_LIMIT if _NEW_LIMIT in self._request else _OLD_LIMIT}"

    def _ask(self, client: openai.OpenAI, prompt: str) -> Reply:
        """The client retries by status. A failure inside a reply of status 200 is retried here."""
        for attempt in range(self._settings.retries + 1):
            time.sleep(min(_FIRST_PAUSE * (2**attempt - 1), _LONGEST_PAUSE))
            reply = self._ask_once(client, prompt)
            reply["text"] = self._key.hide(reply["text"])
            if reply.get("problem") == TOO_LONG:
                self._check_room(reply["text"])
            if reply.get("problem") != FAILED:
                return reply
        raise MutaConError(
            f"{self._settings.base_url} failed while it answered "
            f"({self._key.excerpt(reply['text'])}). Check the server's log, or try again later."
        )

    def _ask_once(self, client: openai.OpenAI, prompt: str) -> Reply:
        system, request = self._settings.system, self._sent
        messages = [{"role": "system", "content": system}] if system else []
        try:
            response = client.chat.completions.with_raw_response.create(
                model=self._settings.name,
                messages=[*messages, {"role": "user", "content": prompt}],
                extra_body=request,
            )
            return read_completion(response.text)
        except openai.APIError as error:
            status = getattr(error, "status_code", 0)
            if reply := read_error(status, error.code, error.message):
                return reply
            if status == 400 and _OLD_LIMIT in request and _WANTS_NEW_LIMIT.match(error.message):
                others = {key: value for key, value in request.items() if key != _OLD_LIMIT}
                self._sent = {_NEW_LIMIT: request[_OLD_LIMIT], **others}
                return self._ask_once(client, prompt)
            # Without the cause, whose text may quote the key.
            raise MutaConError(self._explain(error, status)) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise MutaConError(
                f"{self._settings.base_url} answered with something other than a chat completion. "
                "Check model.base_url, which usually ends in /v1."
            ) from None

    def _check_room(self, message: str) -> None:
        """A server also says "too long" of a short prompt, if the reply may fill the context."""
        limit = self._sent.get(_NEW_LIMIT) or self._sent.get(_OLD_LIMIT)
        size = _CONTEXT_SIZE.search(message.replace(",", ""))
        if size and isinstance(limit, int) and limit > max(int(size[1]) / 2, _USUAL_REPLY):
            raise MutaConError(
                f"{self._settings.base_url} refused a request ({self._key.excerpt(message)}). "
                f"Lower {self._limit_key}: {limit:,} leaves too little room for the prompt."
            )

    def _explain(self, error: openai.APIError, status: int) -> str:
        url = self._settings.base_url
        if isinstance(error, openai.APITimeoutError):
            return timeout_advice(url, self._settings)
        if isinstance(error, openai.APIConnectionError):
            return f"Cannot reach {url}. Start the server, or correct model.base_url."
        advice = {
            400: "Check model.name and model.request, where null leaves a key out, as in "
            "model.request.temperature=null.",
            401: self._key.advice,
            403: self._key.advice,
            404: "Check model.name and model.base_url, which usually ends in /v1.",
            429: "Lower model.concurrency, or raise model.retries.",
        }.get(status, "Check the server's log, or try again later.")
        return f"{url} refused a request ({self._key.excerpt(error.message)}). {advice}"


def _is_final(prediction: Prediction) -> bool:
    """Other replies are asked for again, as the server or its limit may have been put right."""
    return prediction.answered or prediction.label == REFUSED
