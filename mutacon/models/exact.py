"""`runtime=exact`: a sequence classifier on torch."""

from collections.abc import Iterator
from typing import Any

import torch

from mutacon.models.batching import Batcher
from mutacon.models.devices import Placement
from mutacon.models.kernels import use_quick_kernels
from mutacon.models.loading import Encoding, Example
from mutacon.models.packed import PackedClassifier, can_pack
from mutacon.models.padding import Padder


class ExactRunner:
    """Takes the model over: on a CPU its layers are replaced by ones that can only predict."""

    def __init__(self, model: Any, tokenizer: Any, limit: int, place: Placement) -> None:
        self._model = model
        self.padder = Padder(model, tokenizer, limit)
        if place.device == "cpu":
            # On a GPU, padding costs less than one attention call for each pair.
            self._model = PackedClassifier(model) if can_pack(model) else model
            use_quick_kernels(self._model)
        self._batcher = Batcher[Example](place.batch_tokens)

    def logits(self, encodings: dict[Example, Encoding]) -> Iterator[dict[Example, list[float]]]:
        lengths = {example: len(row["input_ids"]) for example, row in encodings.items()}
        return self._batcher.run(
            lengths, lambda batch: self._forward([encodings[e] for e in batch])
        )

    @torch.inference_mode()
    def _forward(self, rows: list[Encoding]) -> list[list[float]]:
        results: dict[int, list[float]] = {}
        for positions, inputs in self.padder.batches(rows):
            if isinstance(self._model, PackedClassifier):
                logits = self._model.classify_batch(**inputs)
            else:
                logits = self._model(**inputs).logits
            results.update(zip(positions, logits.float().tolist(), strict=True))
        return [results[position] for position in range(len(rows))]
