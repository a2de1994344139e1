"""`runtime=fast`: a sequence classifier in int8 on ONNX Runtime."""

import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from filelock import FileLock

from mutacon.core.config.common import default_cache_dir
from mutacon.core.config.models import CheckpointSettings
from mutacon.core.files import write_json
from mutacon.core.hashing import content_id, file_hash
from mutacon.models.checkpoints import checkpoint_identity
from mutacon.models.loading import Encoding, Example
from mutacon.models.onnx_graph import Session, import_onnxruntime

GRAPH = "model.onnx"
_HASHES = "hashes.json"
_INPUTS_PER_STREAM = 16


class FastRunner:
    """Runs one input a call: activations are scaled for each call, so a batch would mix scores."""

    def __init__(
        self, settings: CheckpointSettings, tokenizer: Any, precision: str, cache_dir: Path
    ) -> None:
        self._session = Session(_converted(settings, tokenizer, precision, cache_dir) / GRAPH)

    def logits(self, encodings: dict[Example, Encoding]) -> Iterator[dict[Example, list[float]]]:
        examples = sorted(encodings, key=lambda example: -len(encodings[example]["input_ids"]))
        streams = _cores()
        pool = ThreadPoolExecutor(streams)
        try:
            results = pool.map(self._session.run, (encodings[example] for example in examples))
            for start in range(0, len(examples), streams * _INPUTS_PER_STREAM):
                batch = examples[start : start + streams * _INPUTS_PER_STREAM]
                yield {example: next(results) for example in batch}
        finally:
            pool.shutdown(cancel_futures=True)


def _converted(
    settings: CheckpointSettings, tokenizer: Any, precision: str, cache_dir: Path
) -> Path:
    """The folder of the int8 graph. A conversion in the user's cache serves any `cache_dir`."""
    import_onnxruntime()
    name = Path("onnx", content_id(checkpoint_identity(settings), precision))
    if _is_whole(default_cache_dir() / name):
        return default_cache_dir() / name
    folder = cache_dir / name
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if _is_whole(folder):
            return folder
        from mutacon.models.quantize import convert

        print(f"Converting {settings.checkpoint} to int8, once.", file=sys.stderr, flush=True)
        for leftover in folder.iterdir():
            leftover.unlink()
        convert(settings, tokenizer, folder / GRAPH)
        write_json(folder / _HASHES, {path.name: file_hash(path) for path in folder.iterdir()})
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        hashes = dict(json.loads((folder / _HASHES).read_text(encoding="utf-8")))
        return GRAPH in hashes and all(file_hash(folder / name) == hashes[name] for name in hashes)
    except (OSError, ValueError, TypeError):
        return False


def _cores() -> int:
    """OMP_NUM_THREADS bounds torch, and Ray sets it for each worker, so it holds here too."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdecimal() and int(limit):
        return int(limit)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
