"""Puts inputs of uneven length through a classifier so that none changes another's logits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from mutacon.models.loading import Encoding, encode, pad
from mutacon.models.quirks import PADDING, may_have

_PROBE = ("It is open.", "It is shut.")
_PROBE_PADDING = 24
_TOLERANCE = {torch.float32: 1e-4, torch.float16: 0.03, torch.bfloat16: 0.25}


class Padder:
    """Pads on the right, unless the model cannot be padded or its logits would show it.

    XLNet reads the last position, FNet has no mask, ConvBERT looks past it, and a decoder may take
    another token for padding than its tokenizer does. Such a model gets one length at a time.
    """

    def __init__(self, model: Any, tokenizer: Any, limit: int) -> None:
        self._tokenizer, self._device = tokenizer, model.device
        self._can_batch = tokenizer.pad_token is not None and model.config.pad_token_id is not None
        is_doubtful = self._can_batch and may_have(PADDING, model.config.model_type)
        self.sees_padding = is_doubtful and self._probe(model, limit)

    def batches(self, rows: Sequence[Encoding]) -> Iterator[tuple[list[int], Any]]:
        """The model's inputs, each with the positions in `rows` that it holds."""
        groups = defaultdict(list)
        for index, row in enumerate(rows):
            width = len(row["input_ids"]) if self.sees_padding else 0
            groups[width if self._can_batch else index].append(index)
        for group in groups.values():
            yield group, self._inputs([rows[index] for index in group])

    def _inputs(self, rows: list[Encoding]) -> Any:
        if len(rows) > 1:
            return pad(self._tokenizer, rows, self._device)
        return {name: torch.tensor([ids], device=self._device) for name, ids in rows[0].items()}

    @torch.no_grad()
    def _probe(self, model: Any, limit: int) -> bool:
        [row] = encode(self._tokenizer, [_PROBE])
        width = len(row["input_ids"]) + _PROBE_PADDING
        if width > limit:
            return True
        alone = model(**self._inputs([row])).logits
        inputs = pad(self._tokenizer, [row], self._device, padding="max_length", max_length=width)
        padded = model(**inputs).logits
        return bool((alone - padded).abs().max() > _TOLERANCE[model.dtype])
