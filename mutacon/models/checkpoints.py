"""Finds a checkpoint's revision and files, on the hub or in a folder. Imports no torch."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml

from mutacon.core.config.models import CheckpointSettings
from mutacon.core.config.root import config_root, shipped_root
from mutacon.core.files import expand_home
from mutacon.core.hashing import content_hash, file_hash
from mutacon.errors import MutaConError

CheckpointT = TypeVar("CheckpointT", bound=CheckpointSettings)

# The key of config.json under which `mutacon train` says what a scorer was distilled from.
DISTILLATION_KEY = "mutacon_distillation"

_COMMIT = re.compile(r"[0-9a-f]{40}")
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_TOKENIZER_FILES = ["tokenizer.json", "vocab.*", "*.model"]
_SAFETENSORS, _PICKLE = "model.safetensors", "pytorch_model.bin"


def resolve_revision(settings: CheckpointSettings) -> str:
    """The commit of a hub checkpoint, or the content hash of a folder. A pin needs no network."""
    if folder := _local_folder(settings):
        revision = _folder_hash(folder)
        if settings.revision not in (None, revision):
            raise MutaConError(
                f"The files in {folder} have the revision {revision}, not {settings.revision}. "
                "Set revision=null to use them as they are."
            )
        return revision
    wanted = _wanted_revision(settings)
    return wanted if _COMMIT.fullmatch(wanted) else _commit_of(settings.checkpoint, wanted)


def pinned(settings: CheckpointT) -> CheckpointT:
    """The same settings with the revision spelled out, so that every worker loads the same."""
    return settings.model_copy(update={"revision": resolve_revision(settings)})


def checkpoint_identity(settings: CheckpointSettings) -> tuple[str, str]:
    """What a cache key needs. A folder is known by its content, wherever it lies."""
    return "folder" if _local_folder(settings) else settings.checkpoint, resolve_revision(settings)


def read_config(settings: CheckpointSettings) -> dict[str, Any]:
    """The checkpoint's config.json. Fetches no weights."""
    folder = _folder_on_disk(settings) or _download(settings, ["config.json"])
    try:
        return dict(json.loads((folder / "config.json").read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError, TypeError) as error:
        raise MutaConError(
            f"{folder / 'config.json'} is missing or damaged. Fetch or save the checkpoint again."
        ) from error


def distillation(settings: CheckpointSettings) -> dict[str, Any] | None:
    """For a scorer made by `mutacon train`: its `teacher`, `base`, `rows` and test figures."""
    return read_config(settings).get(DISTILLATION_KEY)


def is_folder(settings: CheckpointSettings) -> bool:
    return _local_folder(settings) is not None


def checkpoint_folder(settings: CheckpointSettings) -> Path:
    """A folder with the config, tokenizer and weights, fetched unless they are all here."""
    folder = _folder_on_disk(settings)
    if folder is None or not (_local_folder(settings) or _is_complete(folder, settings)):
        # Weights come last, so that a download cut short never looks complete.
        _download(settings, _SMALL_FILES)
        folder = _download(settings, ["model*.safetensors"])
        if settings.allow_pickle and not _has_weights(folder, _SAFETENSORS):
            _download(settings, ["pytorch_model*.bin"])
    if not _has_usable_weights(folder, settings):
        raise MutaConError(
            f"{settings.checkpoint} has no complete {_SAFETENSORS}. If it comes only as "
            f"{_PICKLE}, a pickle that can run code, and you trust it, set allow_pickle=true "
            "beside its `checkpoint` setting."
        )
    if not _has_tokenizer(folder):
        raise MutaConError(
            f"{settings.checkpoint} has no tokenizer files. Save the tokenizer beside the model."
        )
    return folder


def downloaded_folder(settings: CheckpointSettings) -> Path | None:
    """The checkpoint's folder if all of it is on this machine. Never uses the network."""
    if _local_folder(settings):
        return checkpoint_folder(settings)
    folder = _snapshot(settings.checkpoint, _wanted_revision(settings))
    return folder if folder and _is_complete(folder, settings) else None


def has_safetensors(folder: Path) -> bool:
    return _has_weights(folder, _SAFETENSORS)


def _local_folder(settings: CheckpointSettings) -> Path | None:
    path = expand_home(settings.checkpoint)
    if (path / "config.json").is_file():
        return path
    if path.exists():
        raise MutaConError(
            f"{path} is not a checkpoint: it holds no config.json. Name the folder that "
            "`save_pretrained` or `mutacon train` wrote."
        )
    if not _HUB_NAME.fullmatch(settings.checkpoint):
        raise MutaConError(
            f"The checkpoint '{settings.checkpoint}' is neither a folder that exists nor a hub "
            "name such as owner/model."
        )
    return None


def _folder_on_disk(settings: CheckpointSettings) -> Path | None:
    return _local_folder(settings) or _snapshot(settings.checkpoint, resolve_revision(settings))


def _snapshot(name: str, revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    with _hub_errors(name, revision):
        config = try_to_load_from_cache(name, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) else None


def _wanted_revision(settings: CheckpointSettings) -> str:
    pins = _read_pins(shipped_root()) | _read_pins(config_root())
    return settings.revision or str(pins.get(settings.checkpoint) or "main")


def _read_pins(root: Path) -> dict[str, Any]:
    path = root / "revisions.yaml"
    try:
        return dict(yaml.safe_load(path.read_bytes()) or {}) if path.is_file() else {}
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise MutaConError(f"{path} must hold `checkpoint: commit` lines: {error}") from error


@cache
def _commit_of(name: str, revision: str) -> str:
    """Offline, the client answers with the commit that it saw last."""
    from huggingface_hub import hf_hub_download

    with _hub_errors(name, revision):
        return Path(hf_hub_download(name, "config.json", revision=revision)).parent.name


def _download(settings: CheckpointSettings, patterns: list[str]) -> Path:
    from huggingface_hub import snapshot_download

    name, commit = settings.checkpoint, resolve_revision(settings)
    with _hub_errors(name, commit):
        return Path(
            snapshot_download(name, revision=commit, allow_patterns=patterns, ignore_patterns="*/*")
        )


@contextmanager
def _hub_errors(name: str, revision: str) -> Iterator[None]:
    from huggingface_hub.errors import GatedRepoError, RevisionNotFoundError

    try:
        yield
    except Exception as error:  # the client lets its HTTP library's errors through
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
            raise
        # The client's first line holds only the status code, and it wraps some errors in others.
        causes = (error, error.__cause__)
        if any(isinstance(cause, GatedRepoError) for cause in causes):
            raise MutaConError(
                f"The checkpoint '{name}' is gated. Accept its terms or ask for access at "
                f"https://huggingface.co/{name}, then log in to that account with `hf auth login`."
            ) from error
        if any(isinstance(cause, RevisionNotFoundError) for cause in causes):
            raise MutaConError(
                f"The checkpoint '{name}' has no revision {revision}. Correct the `revision` "
                "beside its `checkpoint` setting, or its pin in conf/revisions.yaml."
            ) from error
        lines = [line.partition(" (Request ID")[0] for line in str(error).splitlines() if line]
        cause = " ".join(lines[:2]).rstrip(".")
        raise MutaConError(
            f"Cannot get the checkpoint '{name}' at revision {revision}: it is no folder, it is "
            f"not in the hub cache, and the hub did not give it ({cause}). Check the name, the "
            "revision, your connection and HF_HUB_OFFLINE; a private model needs `hf auth login`."
        ) from error


def _is_complete(folder: Path, settings: CheckpointSettings) -> bool:
    return _has_usable_weights(folder, settings) and _has_tokenizer(folder)


def _has_tokenizer(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in _TOKENIZER_FILES)


def _has_usable_weights(folder: Path, settings: CheckpointSettings) -> bool:
    return has_safetensors(folder) or (settings.allow_pickle and _has_weights(folder, _PICKLE))


def _has_weights(folder: Path, name: str) -> bool:
    try:
        index = json.loads((folder / f"{name}.index.json").read_text(encoding="utf-8"))
        shards = set(index["weight_map"].values())
    except (OSError, ValueError, KeyError):
        shards = {name}
    return all((folder / shard).is_file() for shard in shards)


def _folder_hash(folder: Path) -> str:
    patterns = [*_SMALL_FILES, "*.safetensors", "pytorch_model*.bin"]
    files = sorted({path.resolve(): path.name for p in patterns for path in folder.glob(p)}.items())
    hashes = {name: _hash_once(path, path.stat().st_ctime_ns) for path, name in files}
    return content_hash(hashes)[:40]


@cache
def _hash_once(path: Path, changed_at: int) -> str:
    return file_hash(path)
