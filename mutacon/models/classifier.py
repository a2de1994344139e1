"""Any sequence classifier, behind the score cache. The model loads on the first miss."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import CheckpointSettings
from mutacon.errors import MutaConError
from mutacon.models import quirks
from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.checkpoints import checkpoint_identity, pinned, read_config
from mutacon.models.devices import Placement, placement
from mutacon.models.loading import (
    Encoding,
    Example,
    check_kind,
    encode,
    load_model,
    load_tokenizer,
    token_limit,
)

if TYPE_CHECKING:
    from mutacon.models.exact import ExactRunner

# The number changes with the conversion, so that old graphs and their scores are not reused.
INT8 = Placement("cpu", "int8-v2", batch_tokens=0)


class Runner(Protocol):
    def logits(self, encodings: dict[Example, Encoding]) -> Iterator[dict[Example, list[float]]]:
        """Yield the results a batch at a time, in any order."""


class Classifier:
    def __init__(
        self, settings: CheckpointSettings, common: CommonSettings, kind: str, int8: bool = False
    ) -> None:
        self.settings = weights_of(settings)
        check_kind(self.settings, "classifier")
        self.placement = INT8 if int8 else placement(common)
        self.labels = label_names(self.settings)
        self._kind, self._cache_dir = kind, common.cache_path

    @cached_property
    def cache(self) -> ScoreCache:
        identity: list[object] = [checkpoint_identity(self.settings), self.placement.precision]
        if self.placement != INT8:  # which never pads
            identity += quirks.key_parts(
                quirks.PADDING, self.settings, self.placement, self._cache_dir, self._sees_padding
            )
        return ScoreCache(self._cache_dir, self._kind, *identity)

    def _sees_padding(self) -> bool:
        return cast("ExactRunner", _runner(self.settings, self.placement, None)).padder.sees_padding

    def probabilities(
        self, examples: Sequence[Example], progress: Progress | None = None
    ) -> list[list[float] | None]:
        """In the order of `labels`. None stands for an example too long for the model."""
        outputs = self.cache.get_or_compute(examples, self._logits, progress)
        return [None if logits is None else softmax(logits) for logits in outputs]

    def _logits(self, examples: list[Example]) -> Iterator[dict[Example, list[float] | None]]:
        tokenizer, limit = _tokenizer(self.settings)
        encodings = dict(zip(examples, encode(tokenizer, examples), strict=True))
        fitting = {key: row for key, row in encodings.items() if len(row["input_ids"]) <= limit}
        if too_long := encodings.keys() - fitting.keys():
            yield dict.fromkeys(too_long)
        if fitting:
            cache_dir = self._cache_dir if self.placement == INT8 else None
            for batch in _runner(self.settings, self.placement, cache_dir).logits(fitting):
                check_finite(self.settings, (value for row in batch.values() for value in row))
                yield dict(batch)


def label_names(settings: CheckpointSettings) -> list[str]:
    """What the checkpoint calls its outputs, in order."""
    config = read_config(settings)
    names = config.get("id2label") or {
        index: f"LABEL_{index}" for index in range(config.get("num_labels", 2))
    }
    return [str(names[index]) for index in sorted(names, key=int)]


def weights_of(settings: CheckpointSettings) -> CheckpointSettings:
    """Only what picks the weights, pinned: a new threshold or label map loads no model again."""
    fields = settings.model_dump(include=set(CheckpointSettings.model_fields))
    return pinned(CheckpointSettings(**fields))


def check_finite(settings: CheckpointSettings, values: Iterable[float]) -> None:
    if not all(map(math.isfinite, values)):
        raise MutaConError(
            f"{settings.checkpoint} gave an output that is not a number. On CUDA, set "
            "runtime.cuda_precision=float32; otherwise its weights are damaged."
        )


def softmax(logits: list[float]) -> list[float]:
    if len(logits) == 1:
        return softmax([logits[0], 0.0])[:1]
    weights = [math.exp(value - max(logits)) for value in logits]
    return [weight / sum(weights) for weight in weights]


@lru_cache(maxsize=4)
def _tokenizer(settings: CheckpointSettings) -> tuple[object, int]:
    tokenizer = load_tokenizer(settings)
    return tokenizer, token_limit(settings, tokenizer)


@lru_cache(maxsize=3)
def _runner(settings: CheckpointSettings, place: Placement, int8_dir: Path | None) -> Runner:
    tokenizer, limit = _tokenizer(settings)
    if int8_dir:
        from mutacon.models.fast import FastRunner

        return FastRunner(settings, tokenizer, place.precision, int8_dir)
    from mutacon.models.exact import ExactRunner

    model = load_model(settings, "classifier", place.device, place.precision)
    return ExactRunner(model, tokenizer, limit, place)
