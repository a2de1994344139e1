"""Tokenizes prompts and answers as a language model expects them, in its chat template if any."""

import re
from typing import Any

from jinja2 import TemplateError

from mutacon.errors import MutaConError
from mutacon.models.loading import encode

Tokens = tuple[int, ...]

_SLOT = "PROMPT_GOES_HERE:"
_OPEN_THOUGHT = re.compile(r"<((?:\w+:)?think(?:ing)?|thought|reasoning)>\s*\Z")
_CHANNEL, _FINAL_CHANNEL = "<|channel|>", "<|channel|>final<|message|>"


class PromptTokenizer:
    def __init__(self, tokenizer: Any, system: str | None, is_seq2seq: bool) -> None:
        self._tokenizer = tokenizer
        self._is_seq2seq = is_seq2seq
        self._is_chat = bool(tokenizer.chat_template)
        self._before, _, after = self._frame(system).partition(_SLOT)
        self._after = self._past_thinking(after)
        self.skips_thinking = self._after != after
        added = tokenizer.added_tokens_decoder.values()
        self._control_tokens = [token.content for token in added if token.special]

    def prompt(self, text: str) -> Tokens:
        if self._is_seq2seq and not self._is_chat:
            return self._encode(
                self._before + text, add_special_tokens=True, split_special_tokens=True
            )
        if not self._is_chat:
            return self._start() + self._encode(self._before + text, split_special_tokens=True)
        if any(token in text for token in self._control_tokens):
            # A sentence that spells out a control token must not end the user's turn.
            inside = self._encode(text, split_special_tokens=True)
            return self._encode(self._before) + inside + self._encode(self._after)
        return self._encode(self._before + text + self._after)

    def answer(self, text: str) -> Tokens:
        if self._is_seq2seq:
            return self._encode(text)
        # An answer's tokens depend on what stands before it.
        lead, continuation = (self._after, text) if self._is_chat else (_SLOT, f" {text}")
        context, whole = self._encode(lead), self._encode(lead + continuation)
        is_clean_cut = whole[: len(context)] == context
        return whole[len(context) :] if is_clean_cut else self._encode(continuation)

    def _frame(self, system: str | None) -> str:
        if not self._is_chat:
            return f"{system}\n\n{_SLOT}" if system else _SLOT
        messages = [{"role": "system", "content": system}] if system else []
        try:
            return self._tokenizer.apply_chat_template(
                [*messages, {"role": "user", "content": _SLOT}],
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,
            )
        except TemplateError as error:
            raise MutaConError(
                f"The model's chat template refuses the prompt: {error}. Try model.system=null."
            ) from error

    def _past_thinking(self, opening: str) -> str:
        """Many templates ignore `enable_thinking`, and end where no answer can stand yet."""
        if thought := _OPEN_THOUGHT.search(opening):
            return f"{opening.rstrip()}\n\n</{thought[1]}>\n\n"
        if _CHANNEL in str(self._tokenizer.chat_template) and opening.endswith("assistant"):
            return opening + _FINAL_CHANNEL
        return opening

    def _start(self) -> Tokens:
        """The start-of-text token if the tokenizer adds one, and never its end-of-text token."""
        first = self._encode("a", add_special_tokens=True)[:1]
        return first if first == (self._tokenizer.bos_token_id,) else ()

    def _encode(self, text: str, add_special_tokens: bool = False, **options: bool) -> Tokens:
        [row] = encode(self._tokenizer, [(text,)], add_special_tokens=add_special_tokens, **options)
        return tuple(row["input_ids"])
