"""Content hashes: the source of every id and every random choice."""

import hashlib
import json
from pathlib import Path


def content_hash(*parts: object) -> str:
    """SHA-256 of JSON-like values. Released ids derive from it, so it must never change."""
    encoded = json.dumps(parts, sort_keys=True, separators=(",", ":"), default=str)
    return hashlib.sha256(encoded.encode()).hexdigest()


def content_id(*parts: object) -> str:
    return content_hash(*parts)[:20]


def unit_hash(*parts: object) -> float:
    """A number in [0, 1), uniform over inputs."""
    return int(content_hash(*parts)[:13], 16) / 16**13


def file_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
