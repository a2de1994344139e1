"""`runtime=exact`: a sequence classifier on torch."""

from collections.abc import Iterator
from typing import Any

import torch

from mutacon.core.config.models import CheckpointSettings
from mutacon.models.batching import Batcher
from mutacon.models.devices import Placement
from mutacon.models.kernels import use_quick_kernels
from mutacon.models.loading import Encoding, Example, load_model, pad
from mutacon.models.packed import PackedClassifier, can_pack


class ExactRunner:
    def __init__(self, settings: CheckpointSettings, tokenizer: Any, place: Placement) -> None:
        self._tokenizer = tokenizer
        model = load_model(settings, "classifier", place.device, place.precision)
        self._model, self._device = model, model.device
        if place.device == "cpu":
            # On a GPU, padding costs less than one attention call for each pair.
            self._model = PackedClassifier(model) if can_pack(model) else model
            use_quick_kernels(self._model)
        can_pad = tokenizer.pad_token is not None and model.config.pad_token_id is not None
        self._batcher = Batcher[Example](place.batch_tokens if can_pad else 1)

    def logits(self, encodings: dict[Example, Encoding]) -> Iterator[dict[Example, list[float]]]:
        lengths = {example: len(row["input_ids"]) for example, row in encodings.items()}
        return self._batcher.run(
            lengths, lambda batch: self._forward([encodings[e] for e in batch])
        )

    @torch.inference_mode()
    def _forward(self, rows: list[Encoding]) -> list[list[float]]:
        if len(rows) == 1:
            inputs = {
                name: torch.tensor([ids], device=self._device) for name, ids in rows[0].items()
            }
        else:
            inputs = pad(self._tokenizer, rows, self._device)
        if isinstance(self._model, PackedClassifier):
            return self._model.classify_batch(**inputs).tolist()
        return self._model(**inputs).logits.float().tolist()
