"""Remembers what a probe found out about a checkpoint, so that a cached run loads no model.

MutaCon 0.1.0 took three shortcuts with every model: it padded classifiers on the right, swapped a
language model's attention, and read an answer even where a chat template opens a thought. Where a
probe shows that a shortcut changes a model's output, the quirk's name joins the cache key. What
0.1.0 stored for that model is then never read, and what it stored for any other still is.
"""

from collections.abc import Callable
from pathlib import Path

from mutacon.core.config.models import CheckpointSettings
from mutacon.models.cache import ScoreCache
from mutacon.models.checkpoints import checkpoint_identity, read_config
from mutacon.models.devices import Placement

PADDING = "sees padding"
ATTENTION = "own attention"
THINKING = "thinks first"

# Architectures that need no probe.
_FREE_OF = {
    PADDING: ("bert", "deberta-v2", "distilbert", "roberta", "xlm-roberta"),
    ATTENTION: ("gpt2", "llama"),
    THINKING: ("t5",),
}


def may_have(quirk: str, model_type: str | None) -> bool:
    return model_type not in _FREE_OF[quirk]


def key_parts(
    quirk: str,
    settings: CheckpointSettings,
    place: Placement,
    cache_dir: Path,
    probe: Callable[[], bool],
) -> list[str]:
    """What the quirk adds to the checkpoint's cache key. `probe` says whether it has it."""
    if not may_have(quirk, read_config(settings).get("model_type")):
        return []
    identity = checkpoint_identity(settings), place.device, place.precision
    [found] = ScoreCache(cache_dir, "quirks", *identity).get_or_compute(
        [quirk], lambda _: [{quirk: probe()}]
    )
    return [quirk] if found else []
