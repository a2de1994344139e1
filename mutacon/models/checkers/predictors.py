"""The models that run on this machine: NLI checkpoints and language models."""

from collections.abc import Iterator, Sequence
from typing import Any

from mutacon.core.config.checkers import (
    LlmSettings,
    ModelSettings,
    NliModelSettings,
    PromptSettings,
)
from mutacon.core.config.common import CommonSettings
from mutacon.models.cache import Progress
from mutacon.models.checkers.base import TOO_LONG, Pair, Prediction, Predictor
from mutacon.models.checkers.prompts import render_prompt
from mutacon.models.checkpoints import resolve_revision
from mutacon.models.llm import AnswerScorer
from mutacon.models.nli import NliModel

# Enough pairs to sort into even batches, and few enough to tokenize at once.
_CHUNK_PAIRS = 4096


def build_predictor(
    model: ModelSettings, prompt: PromptSettings, settings: CommonSettings
) -> Predictor:
    if model.kind == "nli":
        return NliPredictor(model, settings)
    if model.kind == "llm":
        return LlmPredictor(model, prompt, settings)
    from mutacon.models.checkers.endpoint import EndpointPredictor

    return EndpointPredictor(model, prompt, settings.cache_path)


class NliPredictor:
    def __init__(self, model: NliModelSettings, settings: CommonSettings) -> None:
        self._settings = model
        self._model = NliModel(model, settings)

    def describe(self) -> dict[str, Any]:
        return {
            "checkpoint": self._settings.checkpoint,
            "revision": resolve_revision(self._settings),
            "precision": self._model.placement.precision,
            "labels": list(self._model.labels),
        }

    def predict(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Prediction]:
        for chunk in _chunks(pairs):
            for row in self._model.probabilities(chunk, progress):
                yield Prediction.from_probabilities(row) if row else Prediction(TOO_LONG)


class LlmPredictor:
    def __init__(
        self, model: LlmSettings, prompt: PromptSettings, settings: CommonSettings
    ) -> None:
        self._settings, self._prompt = model, prompt
        answers = list(self._prompt.answers.values())
        self._scorer = AnswerScorer(model, settings, answers, model.system)

    def describe(self) -> dict[str, Any]:
        return {
            "checkpoint": self._settings.checkpoint,
            "revision": resolve_revision(self._settings),
            "precision": self._scorer.placement.precision,
            "system": self._settings.system,
            "prompt": self._prompt.model_dump(),
        }

    def predict(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Prediction]:
        for chunk in _chunks(pairs):
            prompts = [render_prompt(self._prompt, *pair) for pair in chunk]
            for row in self._scorer.probabilities(prompts, progress):
                by_label = dict(zip(self._prompt.answers, row or (), strict=False))
                yield Prediction.from_probabilities(by_label) if row else Prediction(TOO_LONG)


def _chunks(pairs: Sequence[Pair]) -> Iterator[Sequence[Pair]]:
    return (pairs[start : start + _CHUNK_PAIRS] for start in range(0, len(pairs), _CHUNK_PAIRS))
