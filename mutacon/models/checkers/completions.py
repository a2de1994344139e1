"""Reads what OpenAI-compatible servers send, which is less alike than the name suggests."""

import json
import re
from typing import Any

from mutacon.models.checkers.base import REFUSED, TOO_LONG

# `text`, and a `problem` if there was one. This is what the cache holds.
Reply = dict[str, str]
CUT_OFF, FAILED = "cut_off", "failed"

_FLAGGED_CODES = ("content_filter", "invalid_prompt", "content_policy_violation")
_FLAGGED = re.compile(r"flagged|moderation", re.I)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|max_model_len|prompt is too long", re.I)


def read_completion(body: str) -> Reply:
    """Raises what indexing does if the body is no chat completion."""
    completion = json.loads(body)
    if error := completion.get("error"):
        return _failure(error)
    choice = completion["choices"][0]
    reason = choice.get("finish_reason")
    if choice.get("error") or reason == "error":
        return _failure(choice.get("error") or "finish_reason is error")
    message = choice["message"]
    text = message.get("content") or ""
    if isinstance(text, list):  # thinking and text, in chunks
        text = "".join(chunk["text"] for chunk in text if chunk.get("type") == "text")
    if message.get("refusal") or reason == "content_filter":
        return {"text": str(message.get("refusal") or text), "problem": REFUSED}
    return {"text": str(text), "problem": CUT_OFF} if reason == "length" else {"text": str(text)}


def read_error(status: object, code: object, message: str) -> Reply | None:
    """An error that is about this one prompt, so that the others can still be asked."""
    if status in (400, 403) and (code in _FLAGGED_CODES or _FLAGGED.search(message)):
        return {"text": message, "problem": REFUSED}
    if status in (400, 413) and _TOO_LONG.search(message):
        return {"text": message, "problem": TOO_LONG}
    return None


def _failure(error: Any) -> Reply:
    details = error if isinstance(error, dict) else {}
    code, message = details.get("code"), str(details.get("message") or error)
    return read_error(code, code, message) or {"text": message, "problem": FAILED}
