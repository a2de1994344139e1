"""The cosine of two texts under an embedding model."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import torch

from mutacon.core.config.models import CheckpointSettings
from mutacon.models.batching import Batcher
from mutacon.models.classifier import check_finite
from mutacon.models.devices import Placement
from mutacon.models.loading import Encoding, encode, load_model, load_tokenizer, pad, token_limit

# Few enough that an interrupted run loses little.
_PAIRS_AT_A_TIME = 256


class Embedder:
    def __init__(self, settings: CheckpointSettings, place: Placement, pooling: str) -> None:
        self._settings, self._pooling, self._device = settings, pooling, place.device
        self._tokenizer = load_tokenizer(settings)
        self._limit = token_limit(settings, self._tokenizer)
        self._model = load_model(settings, "encoder", place.device, place.precision).base_model
        self._batcher = Batcher[str](place.batch_tokens)

    def cosines(
        self, pairs: Sequence[tuple[str, str]]
    ) -> Iterator[dict[tuple[str, str], float | None]]:
        """Yield the results a batch at a time. None stands for a text that is too long."""
        for start in range(0, len(pairs), _PAIRS_AT_A_TIME):
            some = pairs[start : start + _PAIRS_AT_A_TIME]
            vectors = self._vectors(sorted({text for pair in some for text in pair}))
            fitting = [(a, b) for a, b in some if a in vectors and b in vectors]
            cosines = {(a, b): float(vectors[a] @ vectors[b]) for a, b in fitting}
            check_finite(self._settings, cosines.values())
            yield {pair: cosines.get(pair) for pair in some}

    def _vectors(self, texts: list[str]) -> dict[str, torch.Tensor]:
        rows = dict(zip(texts, encode(self._tokenizer, [(text,) for text in texts]), strict=True))
        lengths = {text: len(row["input_ids"]) for text, row in rows.items()}
        fitting = {text: length for text, length in lengths.items() if length <= self._limit}
        batches = self._batcher.run(fitting, lambda batch: self._embed([rows[t] for t in batch]))
        return {text: vector for batch in batches for text, vector in batch.items()}

    @torch.inference_mode()
    def _embed(self, rows: list[Encoding]) -> list[torch.Tensor]:
        inputs = pad(self._tokenizer, rows, self._device)
        states = self._model(**inputs).last_hidden_state.float().cpu()
        tokens = [each[: len(row["input_ids"])] for each, row in zip(states, rows, strict=True)]
        kept = {"mean": slice(None), "first": slice(1), "last": slice(-1, None)}[self._pooling]
        return [torch.nn.functional.normalize(each[kept].mean(0), dim=0) for each in tokens]


load_embedder = lru_cache(maxsize=1)(Embedder)
