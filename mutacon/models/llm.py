"""How likely a language model finds each answer to a prompt. It loads on the first cache miss."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import CheckpointSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.checkpoints import checkpoint_identity, read_config
from mutacon.models.classifier import weights_of
from mutacon.models.devices import placement
from mutacon.models.llm_tokens import PromptTokenizer
from mutacon.models.loading import attention_window, check_kind, load_tokenizer
from mutacon.models.quirks import THINKING, key_parts

if TYPE_CHECKING:
    from mutacon.models.llm_runner import AnswerRunner

_SHORT_WINDOW = 256


class AnswerScorer:
    """Each of `answers` is a list of spellings, whose probabilities are added up.

    `masses` holds, for each prompt so far, the probability that the model gives any answer at all.
    """

    def __init__(
        self,
        settings: CheckpointSettings,
        common: CommonSettings,
        answers: Sequence[Sequence[str]],
        system: str | None,
    ) -> None:
        self._settings = weights_of(settings)
        self._answers, self._system = answers, system
        config = read_config(self._settings)
        if any("SequenceClassification" in name for name in config.get("architectures") or ()):
            raise MutaConError(
                f"{settings.checkpoint} is a classifier, not a language model. If it is an NLI "
                "model, test it with model=nli."
            )
        self._is_seq2seq = bool(config.get("is_encoder_decoder"))
        check_kind(self._settings, "seq2seq" if self._is_seq2seq else "causal")
        self.placement = placement(common)
        identity = checkpoint_identity(self._settings), self.placement.precision, answers, system
        # 0.1.0 stored wrong values for a window this short, so those must not be found.
        window = attention_window(self._settings)
        short_window = [window] if window and window < _SHORT_WINDOW else []
        thinking = key_parts(
            THINKING, self._settings, self.placement, common.cache_path, self._skips_thinking
        )
        self.cache = ScoreCache(common.cache_path, "llm", *identity, *short_window, *thinking)
        self.masses: list[float] = []

    def probabilities(
        self, prompts: Sequence[str], progress: Progress | None = None
    ) -> list[list[float] | None]:
        """Each answer's share of the probability of them all. None: the prompt is too long."""
        outputs = self.cache.get_or_compute(prompts, self._compute, progress)
        self.masses += [sum(map(math.exp, values)) for values in outputs if values]
        return [None if values is None else _normalise(values) for values in outputs]

    def _skips_thinking(self) -> bool:
        tokenizer = load_tokenizer(self._settings)
        return PromptTokenizer(tokenizer, None, self._is_seq2seq).skips_thinking

    def _compute(self, prompts: list[str]) -> Iterator[dict[str, list[float] | None]]:
        return self._runner.log_likelihoods(prompts)

    @cached_property
    def _runner(self) -> "AnswerRunner":
        from mutacon.models.llm_runner import AnswerRunner

        return AnswerRunner(
            self._settings, self.placement, self._answers, self._system, self._is_seq2seq
        )


def _normalise(log_likelihoods: list[float]) -> list[float]:
    weights = [math.exp(value - max(log_likelihoods)) for value in log_likelihoods]
    return [weight / sum(weights) for weight in weights]
