"""A service that takes a pair as JSON."""

import json
from collections.abc import Sequence
from copy import deepcopy
from http import HTTPStatus
from typing import Any

import requests
from requests.adapters import HTTPAdapter, Retry

from mutacon.core.config.checkers import HttpSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress
from mutacon.models.checkers.base import (
    TOO_LONG,
    Answers,
    Prediction,
    describe_row,
    quote,
    unreadable,
)
from mutacon.models.checkers.calls import Overdue, run_calls
from mutacon.models.checkers.services import ApiKey, deadline, timeout_advice
from mutacon.records import Pair

_RETRIED = (408, 429, 500, 502, 503, 504)
_USUAL_FIELDS = ("score", "supported", "label")
_FIRST_PAUSE = 0.25


class HttpPredictor:
    def __init__(self, settings: HttpSettings) -> None:
        self._settings = settings
        self._key = ApiKey(settings.api_key_env)
        self._url = settings.url.partition("?")[0]  # as shown: a query may hold a key

    def describe(self) -> dict[str, Any]:
        fields = {"premise_field", "hypothesis_field", "reply_field", "request"}
        return {"url": self._url, **self._settings.model_dump(include=fields)}

    def identity(self) -> tuple[object, ...]:
        return self._settings.url, self._settings.name, self.describe()

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        settings = self._settings
        retry = Retry(
            settings.retries,
            allowed_methods=None,
            status_forcelist=_RETRIED,
            backoff_factor=_FIRST_PAUSE,
            raise_on_status=False,
        )
        with requests.Session() as session:
            adapter = HTTPAdapter(pool_maxsize=settings.concurrency, max_retries=retry)
            for scheme in ("http://", "https://"):
                session.mount(scheme, adapter)

            def ask(position: int) -> Prediction:
                return self._read(self._post(session, rows[position]), rows[position])

            calls = run_calls(ask, range(len(rows)), settings.concurrency, deadline(settings))
            try:
                for answer in calls:
                    progress(1)
                    yield answer
            except Overdue as late:
                advice = timeout_advice(self._url, settings)
                raise MutaConError(advice + describe_row(rows[late.item])) from None

    def _post(self, session: requests.Session, row: Pair) -> requests.Response:
        settings = self._settings
        body = deepcopy(settings.request)
        _put(body, settings.premise_field, row.premise)
        _put(body, settings.hypothesis_field, row.hypothesis)
        try:
            # A redirect could take the key and the documents to another host.
            return session.post(
                settings.url,
                json=body,
                auth=self._sign,
                timeout=settings.timeout,
                allow_redirects=False,
            )
        except requests.RequestException as error:
            if "read timed out" in str(error).lower():
                problem = timeout_advice(self._url, settings)
            elif isinstance(error, requests.exceptions.SSLError):
                problem = f"Cannot verify {self._url}. Check model.url and $REQUESTS_CA_BUNDLE."
            else:
                problem = f"Cannot reach {self._url}. Start the service, or correct model.url."
            raise MutaConError(problem + describe_row(row)) from None

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        header, key = self._settings.api_key_header, self._key.value
        if key:
            request.headers[header] = f"Bearer {key}" if header.lower() == "authorization" else key
        return request

    def _read(self, response: requests.Response, row: Pair) -> Prediction:
        text = self._key.hide(response.content.decode("utf-8-sig", errors="replace"))
        if response.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return Prediction(TOO_LONG, reply=self._key.excerpt(text))
        if response.status_code not in range(HTTPStatus.OK, HTTPStatus.MULTIPLE_CHOICES):
            raise MutaConError(
                f"{self._url} answered with status {response.status_code} "
                f"({self._key.excerpt(text)}). {self._advice(response)}{describe_row(row)}"
            )
        try:
            reply = json.loads(text)
        except ValueError:
            reply = text.strip()
        try:
            answer = _pick(reply, self._settings.reply_field)
        except (LookupError, TypeError, ValueError):
            raise MutaConError(
                f"{self._url} answered {quote(self._key.excerpt(text))}, which has no field "
                f"{self._settings.reply_field or ' or '.join(_USUAL_FIELDS)}. Name the answer's "
                f"field in model.reply_field.{describe_row(row)}"
            ) from None
        if (prediction := Prediction.from_answer(answer)) is None:
            raise unreadable(self._url, reply, row)
        return prediction

    def _advice(self, response: requests.Response) -> str:
        if response.is_redirect:
            return "Redirects are not followed, so give the final address as model.url."
        return {
            **dict.fromkeys((400, 422), "Check model.premise_field and model.hypothesis_field."),
            **dict.fromkeys((401, 403), self._key.advice),
            **dict.fromkeys((404, 405), "Check model.url."),
            429: "Lower model.concurrency, or raise model.retries.",
        }.get(response.status_code, "Check the service's log, or try again later.")


def _put(body: dict[str, Any], path: str, text: str) -> None:
    *parents, name = path.split(".")
    for parent in parents:
        if not isinstance(body.get(parent), dict):
            body[parent] = {}
        body = body[parent]
    body[name] = text


def _pick(reply: Any, path: str | None) -> Any:
    if path is not None:
        for part in path.split("."):
            reply = reply[int(part)] if isinstance(reply, list) else reply[part]
    elif isinstance(reply, dict):
        # No other field is guessed at: a high value there might mean "hallucinated".
        reply = [reply[name] for name in _USUAL_FIELDS if name in reply][0]  # noqa: RUF015
    return reply
