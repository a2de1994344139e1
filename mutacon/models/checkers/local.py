"""The checkpoints that run on this machine: NLI models, language models, embedders, rerankers."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median
from typing import Any

from mutacon.core.config.checkers import (
    EmbedderSettings,
    LlmSettings,
    NliModelSettings,
    PromptSettings,
    RerankerSettings,
)
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import CheckpointSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.checkers.base import SCORED, TOO_LONG, Answers, Prediction
from mutacon.models.checkers.prompts import render_prompt
from mutacon.models.checkpoints import checkpoint_identity, resolve_revision
from mutacon.models.classifier import Classifier, weights_of
from mutacon.models.devices import Placement, placement
from mutacon.models.llm import AnswerScorer
from mutacon.models.nli import NliModel
from mutacon.records import Pair

Texts = list[tuple[str, str]]

# Enough pairs to sort into even batches, and few enough to tokenize at once.
_CHUNK_PAIRS = 4096


class NliPredictor:
    def __init__(self, model: NliModelSettings, settings: CommonSettings) -> None:
        self._settings = model
        self._model = NliModel(model, settings)

    def describe(self) -> dict[str, Any]:
        labels = list(self._model.labels)
        return _describe(self._settings, self._model.placement) | {"labels": labels}

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        return _in_chunks(rows, lambda texts: self._model.probabilities(texts, progress))


class LlmPredictor:
    def __init__(
        self, model: LlmSettings, prompt: PromptSettings, settings: CommonSettings
    ) -> None:
        self._settings, self._prompt = model, prompt
        answers = list(self._prompt.answers.values())
        self._scorer = AnswerScorer(model, settings, answers, model.system)

    def describe(self) -> dict[str, Any]:
        masses = self._scorer.masses
        return _describe(self._settings, self._scorer.placement) | {
            "system": self._settings.system,
            "prompt": self._prompt.model_dump(),
            "answer_probability": median(masses) if masses else None,
        }

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        def ask(texts: Texts) -> Iterable[Any]:
            prompts = [render_prompt(self._prompt, *pair) for pair in texts]
            for row in self._scorer.probabilities(prompts, progress):
                yield row and dict(zip(self._prompt.answers, row, strict=True))

        return _in_chunks(rows, ask)


class RerankerPredictor:
    def __init__(self, model: RerankerSettings, settings: CommonSettings) -> None:
        self._model = Classifier(model, settings, "reranker")
        if len(self._model.labels) != 1:
            raise MutaConError(
                f"{model.checkpoint} has {len(self._model.labels)} outputs, and a reranker has "
                "one. If it is an NLI model, test it with model=nli."
            )

    def describe(self) -> dict[str, Any]:
        return _describe(self._model.settings, self._model.placement)

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        def ask(texts: Texts) -> Iterable[float | None]:
            queries = [(hypothesis, premise) for premise, hypothesis in texts]
            return (row[0] if row else None for row in self._model.probabilities(queries, progress))

        return _in_chunks(rows, ask)


class EmbedderPredictor:
    def __init__(self, model: EmbedderSettings, settings: CommonSettings) -> None:
        self._settings, self._weights, self._place = model, weights_of(model), placement(settings)
        identity = checkpoint_identity(self._weights), self._place.precision, model.pooling
        self._cache = ScoreCache(settings.cache_path, "embedder", *identity)

    def describe(self) -> dict[str, Any]:
        own = self._settings.model_dump(include={"pooling", "premise_prefix", "hypothesis_prefix"})
        return _describe(self._weights, self._place) | own

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        first, second = self._settings.premise_prefix, self._settings.hypothesis_prefix

        def ask(texts: Texts) -> list[float | None]:
            prefixed = [(first + premise, second + hypothesis) for premise, hypothesis in texts]
            return self._cache.get_or_compute(prefixed, self._cosines, progress)

        return _in_chunks(rows, ask)

    def _cosines(self, texts: Texts) -> Iterable[dict[tuple[str, str], float | None]]:
        from mutacon.models.embedding import load_embedder

        return load_embedder(self._weights, self._place, self._settings.pooling).cosines(texts)


def _describe(settings: CheckpointSettings, place: Placement) -> dict[str, Any]:
    return {
        "checkpoint": settings.checkpoint,
        "revision": resolve_revision(settings),
        "precision": place.precision,
    }


def _in_chunks(rows: Sequence[Pair], ask: Callable[[Texts], Iterable[Any]]) -> Answers:
    """`ask` gives a score, probabilities by label, or None for a pair that is too long."""
    for start in range(0, len(rows), _CHUNK_PAIRS):
        texts = [(row.premise, row.hypothesis) for row in rows[start : start + _CHUNK_PAIRS]]
        for position, output in enumerate(ask(texts), start):
            if isinstance(output, dict):
                yield position, Prediction.from_probabilities(output)
            else:
                yield position, Prediction(TOO_LONG if output is None else SCORED, score=output)
