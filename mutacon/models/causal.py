"""Log-probabilities from a causal language model, with each shared prefix computed once.

Texts are merged into a prefix tree, which goes through the model as one sequence in which a
token attends only to its ancestors. A mutant thus reuses the keys, values and predictions of its
source up to the edit, and no text's last token is fed in, since nothing follows it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import eager_mask

from mutacon.core.config.models import CheckpointSettings
from mutacon.errors import MutaConError
from mutacon.models.batching import Batcher
from mutacon.models.devices import Placement
from mutacon.models.kernels import use_quick_kernels
from mutacon.models.loading import attention_window, encode, load_model, load_tokenizer, token_limit

# The mask and the logits grow with a tree's size, and each new tree repeats one prefix.
_TREE_TOKENS = 256
_RUN = 32
_PROBES = ("The old dog bit the postman twice.", "The old cat slept.", "The young dog bit him.")
_PROBE_TOLERANCE = {"float32": 0.01, "float16": 0.5, "bfloat16": 2.0}
_SWAP_TOLERANCE = 1e-3


@dataclass(eq=False)
class PrefixTree:
    """Nodes are (parent, token), numbered in order. A root's parent is -1."""

    nodes: dict[tuple[int, int], int] = field(default_factory=dict)
    # For each text: the nodes along it, and the token that each of them has to predict.
    paths: dict[str, tuple[list[int], list[int]]] = field(default_factory=dict)

    def size_with(self, tokens: Sequence[int]) -> int:
        node = -1
        for depth, token in enumerate(tokens[:-1]):
            if (node, token) not in self.nodes:
                return len(self.nodes) + len(tokens) - 1 - depth
            node = self.nodes[node, token]
        return len(self.nodes)

    def add(self, text: str, tokens: Sequence[int]) -> None:
        path = [-1]
        for token in tokens[:-1]:
            path.append(self.nodes.setdefault((path[-1], token), len(self.nodes)))
        self.paths[text] = path[1:], list(tokens[1:])


def prefix_trees(texts: dict[str, list[int]], size: int) -> list[PrefixTree]:
    """Trees of at most `size` nodes, unless one text alone is longer."""
    trees: list[PrefixTree] = []
    for text in sorted(texts, key=texts.__getitem__):
        if not trees or trees[-1].size_with(texts[text]) > size:
            trees.append(PrefixTree())
        trees[-1].add(text, texts[text])
    return trees


class CausalRunner:
    def __init__(self, settings: CheckpointSettings, place: Placement) -> None:
        self._tokenizer = tokenizer = load_tokenizer(settings)
        self._limit = token_limit(settings, tokenizer)
        self._start = (
            tokenizer.eos_token_id if tokenizer.bos_token is None else tokenizer.bos_token_id
        )
        if self._start is None:
            raise MutaConError(f"{settings.checkpoint} has no start-of-text token. Choose another.")
        self._model = load_model(settings, "causal", place.device, place.precision)
        if place.device == "cpu":
            use_quick_kernels(self._model)
        # A tree's mask takes the place of a sliding window's, so no tree may be longer than that.
        self._window = attention_window(settings) or self._limit
        probes = self._tokens(_PROBES)
        plain = self._forward(prefix_trees(probes, 0), branching=False)
        expected = {text: value for one in plain for text, value in one.items()}
        self.shares_prefixes = self._trees_give(expected, _PROBE_TOLERANCE[place.precision])
        # On a CPU one tree keeps the cores busy, and needs no padding.
        one_at_a_time = place.device == "cpu" and self.shares_prefixes
        self.needs_own_attention = one_at_a_time and not self._swap_attention(expected)
        self._batcher = Batcher[PrefixTree](1 if one_at_a_time else place.batch_tokens)

    def log_probabilities(self, texts: Sequence[str]) -> Iterator[dict[str, float | None]]:
        """Yield the results a batch at a time. None stands for a text that is too long."""
        tokens = self._tokens(texts)
        fitting = {text: ids for text, ids in tokens.items() if 1 < len(ids) <= self._limit}
        if others := tokens.keys() - fitting.keys():
            yield {text: 0.0 if len(tokens[text]) == 1 else None for text in others}
        size = min(_TREE_TOKENS, self._limit, self._window) if self.shares_prefixes else 0
        within = {text: ids for text, ids in fitting.items() if len(ids) <= self._window}
        yield from self._run(prefix_trees(within, size), self.shares_prefixes)
        beyond = {text: ids for text, ids in fitting.items() if text not in within}
        yield from self._run(prefix_trees(beyond, 0), branching=False)

    def _run(self, trees: list[PrefixTree], branching: bool) -> Iterator[dict[str, float | None]]:
        sizes = {tree: len(tree.nodes) for tree in trees}
        for batch in self._batcher.run(sizes, lambda some: self._forward(some, branching)):
            yield {text: value for values in batch.values() for text, value in values.items()}

    def _tokens(self, texts: Sequence[str]) -> dict[str, list[int]]:
        rows = encode(self._tokenizer, [(text,) for text in texts], add_special_tokens=False)
        return {
            text: [self._start, *row["input_ids"]] for text, row in zip(texts, rows, strict=True)
        }

    def _swap_attention(self, expected: dict[str, float]) -> bool:
        """Attend in float64, unless the model has more to its attention: sinks or a soft cap."""
        own = self._model.config._attn_implementation
        AttentionInterface.register("float64", _attend_in_float64)
        # Without a mask function of its name, a text outside a tree would get no sliding window.
        AttentionMaskInterface.register("float64", eager_mask)
        self._model.set_attn_implementation("float64")
        if self._trees_give(expected, _SWAP_TOLERANCE):
            return True
        self._model.set_attn_implementation(own)
        return False

    def _trees_give(self, expected: dict[str, float], tolerance: float) -> bool:
        """Some architectures (ALiBi, recurrent ones) ignore or refuse a mask and positions."""
        trees = prefix_trees(self._tokens(_PROBES), _TREE_TOKENS)
        try:
            [shared] = self._forward(trees, branching=True)
        except (RuntimeError, ValueError, TypeError, IndexError):
            return False
        return all(abs(shared[text] - value) < tolerance for text, value in expected.items())

    @torch.inference_mode()
    def _forward(self, trees: list[PrefixTree], branching: bool) -> list[dict[str, float]]:
        inputs = tree_inputs(trees, branching, self._model.dtype)
        inputs = {name: tensor.to(self._model.device) for name, tensor in inputs.items()}
        outputs = self._model(**inputs, use_cache=False).logits
        return [
            _sum_paths(tree, logits.float()) for tree, logits in zip(trees, outputs, strict=True)
        ]


def tree_inputs(trees: list[PrefixTree], branching: bool, dtype: torch.dtype) -> dict[str, Tensor]:
    width = max(len(tree.nodes) for tree in trees)
    rows = [[token for _, token in tree.nodes] for tree in trees]
    input_ids = torch.tensor([row + [0] * (width - len(row)) for row in rows])
    if not branching:
        # Padding on the right needs no mask: no token looks ahead.
        return {"input_ids": input_ids}
    visible = torch.eye(width, dtype=torch.bool).repeat(len(trees), 1, 1)
    for ancestors, tree in zip(visible.numpy(), trees, strict=True):
        for (parent, _), node in tree.nodes.items():
            if parent >= 0:
                ancestors[node] |= ancestors[parent]
    mask = torch.zeros(visible.shape, dtype=dtype).masked_fill_(~visible, torch.finfo(dtype).min)
    positions = visible.sum(-1) - 1
    return {"input_ids": input_ids, "attention_mask": mask[:, None], "position_ids": positions}


def _sum_paths(tree: PrefixTree, logits: Tensor) -> dict[str, float]:
    nodes = [node for path, _ in tree.paths.values() for node in path]
    targets = [token for _, tokens in tree.paths.values() for token in tokens]
    # In place: a copy of the logits is the largest tensor there would be.
    logits -= logits.amax(-1, keepdim=True)
    chosen = logits[nodes, targets]
    steps = (chosen - logits.exp_().sum(-1).log()[nodes]).cpu().double()
    parts = steps.split([len(path) for path, _ in tree.paths.values()])
    return {text: part.sum().item() for text, part in zip(tree.paths, parts, strict=True)}


def _attend_in_float64(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: Tensor, **options: Any
) -> tuple[Tensor, None]:
    """In float32 the order of these sums shows, so a score would vary with the rest of its tree.

    A run of nodes has few ancestors, so each run attends to those alone.
    """
    contexts = []
    for queries, rows in zip(query.split(_RUN, dim=2), mask.split(_RUN, dim=2), strict=True):
        seen = (rows == 0).flatten(0, 2).any(0).nonzero()[:, 0]
        tensors = queries, key[:, :, seen], value[:, :, seen], rows[..., seen]
        contexts.append(sdpa_attention_forward(module, *map(Tensor.double, tensors), **options)[0])
    return torch.cat(contexts, dim=1).float(), None
