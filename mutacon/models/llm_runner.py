"""Log-likelihoods of a few fixed answers, in as few forward passes as the answers allow.

A pass over the prompt and a stem scores every answer whose tokens, but for the last, begin that
stem. Answers of one token thus share one pass, which needs logits at one position.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import torch

from mutacon.core.config.models import CheckpointSettings
from mutacon.errors import MutaConError
from mutacon.models.batching import Batcher
from mutacon.models.classifier import check_finite
from mutacon.models.devices import Placement
from mutacon.models.kernels import use_quick_kernels
from mutacon.models.llm_passes import causal_logits, seq2seq_logits, tree_logits, understands_trees
from mutacon.models.llm_tokens import PromptTokenizer, Tokens
from mutacon.models.loading import Kind, attention_window, load_model, load_tokenizer, token_limit

# Enough to fill several trees, and few enough that an interrupted run loses little.
_PROMPTS_PER_FOREST = 32


class AnswerRunner:
    def __init__(
        self,
        settings: CheckpointSettings,
        place: Placement,
        answers: Sequence[Sequence[str]],
        system: str | None,
        is_seq2seq: bool,
    ) -> None:
        tokenizer = load_tokenizer(settings)
        self._settings = settings
        self._tokenizer = PromptTokenizer(tokenizer, system, is_seq2seq)
        self._answers = [sorted(set(map(self._tokenizer.answer, group))) for group in answers]
        self._spellings = [tokens for group in self._answers for tokens in group]
        if not all(self._spellings) or len(set(self._spellings)) < len(self._spellings):
            raise MutaConError(
                f"{settings.checkpoint} cannot tell the answers apart. Choose other prompt.answers."
            )
        self._stems = _longest_stems(self._spellings)
        room = 0 if is_seq2seq else max(map(len, self._stems))
        self._limit = token_limit(settings, tokenizer) - room
        kind: Kind = "seq2seq" if is_seq2seq else "causal"
        self._model = load_model(settings, kind, place.device, place.precision)
        self._batcher = Batcher[str](place.batch_tokens)
        self._passes: Callable[..., Iterator[torch.Tensor]] = (
            seq2seq_logits if is_seq2seq else causal_logits
        )
        if place.device == "cpu":
            use_quick_kernels(self._model)
            # A tree at a time keeps a CPU busy, but not a GPU.
            if not is_seq2seq and understands_trees(self._model):
                self._passes = partial(tree_logits, window=attention_window(settings))

    def log_likelihoods(self, prompts: Sequence[str]) -> Iterator[dict[str, list[float] | None]]:
        """Yield the results a batch at a time. None stands for a prompt that is too long."""
        tokens = {prompt: self._tokenizer.prompt(prompt) for prompt in prompts}
        fitting = {prompt: ids for prompt, ids in tokens.items() if len(ids) <= self._limit}
        if too_long := tokens.keys() - fitting.keys():
            yield dict.fromkeys(too_long)
        for batch in self._batches(fitting):
            check_finite(self._settings, (value for row in batch.values() for value in row))
            yield dict(batch)

    def _batches(self, tokens: dict[str, Tokens]) -> Iterator[dict[str, list[float]]]:
        def score(prompts: list[str]) -> list[list[float]]:
            return self._score([tokens[prompt] for prompt in prompts])

        if self._passes in (seq2seq_logits, causal_logits):
            yield from self._batcher.run({key: len(ids) for key, ids in tokens.items()}, score)
            return
        ordered = sorted(tokens, key=tokens.__getitem__)
        for start in range(0, len(ordered), _PROMPTS_PER_FOREST):
            prompts = ordered[start : start + _PROMPTS_PER_FOREST]
            yield dict(zip(prompts, score(prompts), strict=True))

    @torch.inference_mode()
    def _score(self, prompts: list[Tokens]) -> list[list[float]]:
        passes = self._passes(self._model, prompts, self._stems)
        scores = {}
        for stem, logits in zip(self._stems, passes, strict=True):
            steps = logits.float().log_softmax(-1)
            for answer in self._spellings:
                if stem[: len(answer) - 1] == answer[:-1]:
                    scores[answer] = steps[:, list(range(len(answer))), list(answer)].sum(-1)
        totals = [
            torch.stack([scores[one] for one in group]).logsumexp(0) for group in self._answers
        ]
        return torch.stack(totals, dim=1).tolist()


def _longest_stems(answers: Sequence[Tokens]) -> list[Tokens]:
    stems = {answer[:-1] for answer in answers}
    return sorted(stems - {stem[:end] for stem in stems for end in range(len(stem))})
