"""The forward passes that give a language model's logits for the tokens of an answer.

Each yields one tensor a stem: for every prompt, the logits after the prompt and after each of the
stem's tokens.
"""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from mutacon.models.causal import prefix_trees, tree_inputs
from mutacon.models.llm_tokens import Tokens

# The mask grows with the square of a tree's size.
_TREE_TOKENS = 256
_PROBES: list[Tokens] = [(11, 12, 13, 14, 15, 16), (11, 12, 17), (11, 18, 13, 14)]
_PROBE_TOLERANCE = 0.01


def seq2seq_logits(
    model: Any, prompts: Sequence[Tokens], stems: Sequence[Tokens]
) -> Iterator[torch.Tensor]:
    mask = _padded(model, [(1,) * len(prompt) for prompt in prompts])
    encoded = model.get_encoder()(input_ids=_padded(model, prompts), attention_mask=mask)
    generation = model.generation_config
    opening = (generation.decoder_start_token_id, generation.forced_bos_token_id)
    start = tuple(token for token in opening if token is not None) or (generation.bos_token_id,)
    for stem in stems:
        yield model(
            encoder_outputs=encoded,
            attention_mask=mask,
            decoder_input_ids=_padded(model, [start + stem] * len(prompts)),
            use_cache=False,
        ).logits[:, len(start) - 1 :]


def causal_logits(
    model: Any, prompts: Sequence[Tokens], stems: Sequence[Tokens]
) -> Iterator[torch.Tensor]:
    for stem in stems:
        # Padding on the right needs no mask, as no token looks ahead.
        inputs = {"input_ids": _padded(model, [prompt + stem for prompt in prompts])}
        starts = [len(prompt) - 1 for prompt in prompts]
        wanted = [range(start, start + len(stem) + 1) for start in starts]
        yield torch.stack(_logits_at(model, inputs, list(enumerate(wanted))))


def tree_logits(
    model: Any, prompts: Sequence[Tokens], stems: Sequence[Tokens], window: int | None = None
) -> Iterator[torch.Tensor]:
    """As `causal_logits`, but what prompts share (instructions, a premise) is computed once.

    A tree's mask takes the place of a sliding `window`'s, so no tree that branches is longer.
    """
    # A tree is not fed a text's last token, so each text gets one more.
    texts = {str((p, stem)): [*p, *stem, 0] for p in prompts for stem in stems}
    steps = {str((p, stem)): len(stem) + 1 for p in prompts for stem in stems}
    found: dict[str, torch.Tensor] = {}
    for tree in prefix_trees(texts, min(_TREE_TOKENS, window or _TREE_TOKENS)):
        inputs = tree_inputs([tree], len(tree.paths) > 1, model.dtype)
        wanted = [(0, nodes[-steps[key] :]) for key, (nodes, _) in tree.paths.items()]
        found.update(zip(tree.paths, _logits_at(model, inputs, wanted), strict=True))
    for stem in stems:
        yield torch.stack([found[str((prompt, stem))] for prompt in prompts])


@torch.inference_mode()
def understands_trees(model: Any) -> bool:
    """Some architectures (ALiBi, recurrent ones) ignore or refuse a mask and positions."""
    [plain] = causal_logits(model, _PROBES, [()])
    try:
        [shared] = tree_logits(model, _PROBES, [()])
    except (RuntimeError, ValueError, TypeError, IndexError):
        return False
    return bool((shared - plain).abs().max() < _PROBE_TOLERANCE)


def _logits_at(
    model: Any, inputs: dict[str, torch.Tensor], wanted: Sequence[tuple[int, Sequence[int]]]
) -> list[torch.Tensor]:
    """For each (row, positions). The vocabulary is large, so other positions are skipped."""
    kept = list(range(inputs["input_ids"].shape[1]))
    if "logits_to_keep" in inspect.signature(model.forward).parameters:
        kept = sorted({position for _, positions in wanted for position in positions})
        inputs = inputs | {"logits_to_keep": torch.tensor(kept, device=model.device)}
    logits = model(**inputs, use_cache=False).logits
    return [logits[row, [*map(kept.index, positions)]] for row, positions in wanted]


def _padded(model: Any, rows: Sequence[Tokens]) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + (0,) * (width - len(row)) for row in rows], device=model.device)
