"""A BERT or RoBERTa classifier in two parts: frozen layers below, and those that learn above.

The frozen part is the same in every model of an experiment, so its output for an input is computed
once and serves every epoch, seed, control and ablation, in training and in testing alike.
"""

import copy
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from mutacon.models.batching import Batcher
from mutacon.models.kernels import use_quick_kernels
from mutacon.models.loading import Encoding, Example
from mutacon.models.packed import after_attention, first_tokens


class KeptStates:
    """The frozen part's outputs. The first ones stay: over whole passes, evicting saves none."""

    def __init__(self, megabytes: int) -> None:
        self._states: dict[object, Tensor] = {}
        self._room = megabytes * 10**6

    def get(self, row: Encoding) -> Tensor | None:
        return self._states.get(_key(row))

    def put(self, row: Encoding, state: Tensor) -> None:
        if state.nbytes <= self._room:
            self._states[_key(row)] = state.clone()
            self._room -= state.nbytes


@lru_cache(maxsize=1)
def kept_states(checkpoint: str, frozen: int, megabytes: int) -> KeptStates:
    """One store for all the models that share these frozen layers."""
    return KeptStates(megabytes)


class SplitClassifier:
    """Shares the upper layers with `model`, so that training this trains it. Nothing is padded."""

    def __init__(self, model: Any, frozen: int, kept: KeptStates) -> None:
        body = model.base_model
        self._embeddings, self._kept = body.embeddings, kept
        self._lower = _quick_copy(body.encoder.layer[:frozen])
        self._upper = body.encoder.layer[frozen:]
        self._head = nn.Sequential(
            *([body.pooler, model.dropout] if body.pooler else []), model.classifier
        )

    def __call__(self, rows: Sequence[Encoding]) -> tuple[Tensor, list[Tensor]]:
        """The logits, and the input of each upper layer with the rows' tokens end to end."""
        return self._classify(rows, self._upper)

    def logits(
        self, encodings: dict[Example, Encoding], batch_tokens: int
    ) -> Iterator[dict[Example, list[float]]]:
        upper = _quick_copy(self._upper)

        @torch.no_grad()
        def forward(batch: list[Example]) -> list[list[float]]:
            return self._classify([encodings[example] for example in batch], upper)[0].tolist()

        lengths = {example: len(row["input_ids"]) for example, row in encodings.items()}
        return Batcher[Example](batch_tokens).run(lengths, forward)

    def _classify(self, rows: Sequence[Encoding], upper: Any) -> tuple[Tensor, list[Tensor]]:
        lengths = [len(row["input_ids"]) for row in rows]
        states = [self._frozen_states(rows)]
        for layer in upper[:-1]:
            states.append(_all_tokens(layer, states[-1], lengths))
        return self._head(first_tokens(upper[-1], states[-1], lengths)[:, None]), states

    @torch.no_grad()
    @torch.autocast("cpu", enabled=False)
    def _frozen_states(self, rows: Sequence[Encoding]) -> Tensor:
        states = [self._kept.get(row) for row in rows]
        if missing := [index for index, state in enumerate(states) if state is None]:
            embedded = [self._embed(rows[index]) for index in missing]
            hidden, lengths = torch.cat(embedded), [*map(len, embedded)]
            for layer in self._lower:
                hidden = _all_tokens(layer, hidden, lengths)
            for index, state in zip(missing, hidden.split(lengths), strict=True):
                states[index] = state
                self._kept.put(rows[index], state)
        return torch.cat(states)

    def _embed(self, row: Encoding) -> Tensor:
        ids = {name: torch.tensor([row[name]]) for name in row if name != "attention_mask"}
        return self._embeddings(**ids)[0]


def _all_tokens(layer: Any, hidden: Tensor, lengths: list[int]) -> Tensor:
    attention = layer.attention.self
    shape = (1, len(hidden), attention.num_attention_heads, -1)
    projected = [
        project(hidden).view(shape).transpose(1, 2).split(lengths, dim=2)
        for project in (attention.query, attention.key, attention.value)
    ]
    dropout = attention.dropout.p * attention.training
    contexts = [
        scaled_dot_product_attention(*one_input, dropout_p=dropout)
        for one_input in zip(*projected, strict=True)
    ]
    return after_attention(layer, torch.cat(contexts, 2)[0].transpose(0, 1).flatten(1), hidden)


def _quick_copy(layers: nn.Module) -> Any:
    """For prediction only. It shares the weights."""
    shared = {id(weight): weight for weight in layers.parameters()}
    quick = copy.deepcopy(layers, shared).eval()
    use_quick_kernels(quick)
    return quick


def _key(row: Encoding) -> object:
    return tuple(row["input_ids"]), tuple(row.get("token_type_ids", ()))
