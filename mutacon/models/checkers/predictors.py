"""Builds the checker that the `model` group describes, and imports only what that one needs."""

from collections.abc import Callable
from typing import Any

from mutacon.core.config.checkers import ModelSettings, PromptSettings, ScoresSettings
from mutacon.core.config.common import CommonSettings
from mutacon.models.cache import ScoreCache
from mutacon.models.checkers.base import Predictor
from mutacon.models.checkers.function import FunctionPredictor
from mutacon.models.checkers.remembered import Remembered
from mutacon.models.checkers.targets import import_target


def build_predictor(
    model: ModelSettings,
    prompt: PromptSettings,
    common: CommonSettings,
    check: Callable[..., Any] | None = None,
) -> Predictor:
    """`check` stands in for a function's `target`. A file of scores is not built here."""
    assert not isinstance(model, ScoresSettings)
    if model.kind == "endpoint":
        from mutacon.models.checkers.endpoint import EndpointPredictor

        return EndpointPredictor(model, prompt, common.cache_path)
    if model.kind == "function" or model.kind == "http":
        own: Any
        if model.kind == "function":
            own = FunctionPredictor(model, import_target(model.target) if check is None else check)
        else:
            from mutacon.models.checkers.http import HttpPredictor

            own = HttpPredictor(model)
        if not model.cache:
            return own
        return Remembered(own, ScoreCache(common.cache_path, model.kind, *own.identity()))
    from mutacon.models.checkers import local

    if model.kind == "nli":
        return local.NliPredictor(model, common)
    if model.kind == "llm":
        return local.LlmPredictor(model, prompt, common)
    if model.kind == "embedder":
        return local.EmbedderPredictor(model, common)
    return local.RerankerPredictor(model, common)
