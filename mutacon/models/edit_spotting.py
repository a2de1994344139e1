"""A side task for training a pair encoder: mark the tokens in which the two sentences differ.

One label a pair is too thin a signal for a small encoder to learn to compare near-identical
sentences, so it learns to judge the second one alone. This gives a label a token, at no cost.
Its head is dropped after training.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

import torch

_IGNORED = -1.0
_CHANGED_WEIGHT = 8.0  # few tokens of a pair differ
_DEPTH = 2 / 3  # the layers above are left to make use of what was found


def changed_tokens(ids: Sequence[int], tokenizer: Any) -> list[float]:
    """1 for a token that the other sentence lacks at that place, 0 for one that it shares."""
    marks = [_IGNORED] * len(ids)
    if tokenizer.sep_token_id not in ids:
        return marks
    border = ids.index(tokenizer.sep_token_id)
    special = set(tokenizer.all_special_ids)
    words = [index for index, token in enumerate(ids) if token not in special]
    first, second = [i for i in words if i < border], [i for i in words if i > border]
    matcher = SequenceMatcher(None, [ids[i] for i in first], [ids[i] for i in second], False)
    for kind, a_start, a_end, b_start, b_end in matcher.get_opcodes():
        for index in (*first[a_start:a_end], *second[b_start:b_end]):
            marks[index] = float(kind != "equal")
    return marks


class EditSpotter(torch.nn.Module):
    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.head = torch.nn.Linear(model.config.hidden_size, 1, device=model.device)
        self._tokenizer = tokenizer
        self._from_top = max(1, round(model.config.num_hidden_layers * (1 - _DEPTH)))

    def forward(
        self, rows: Sequence[Sequence[int]], states: Sequence[torch.Tensor]
    ) -> torch.Tensor:
        """The loss of a batch, from the inputs of its last layers. It may be padded or packed."""
        logits = self.head(states[-min(self._from_top, len(states))].float()).flatten()
        marks = logits.new_tensor([m for ids in rows for m in changed_tokens(ids, self._tokenizer)])
        used = marks != _IGNORED
        total = torch.nn.functional.binary_cross_entropy_with_logits(
            logits[used],
            marks[used],
            pos_weight=logits.new_tensor(_CHANGED_WEIGHT),
            reduction="sum",
        )
        return total / used.sum().clamp(min=1)
