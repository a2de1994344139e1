"""Remembers what an output was built from, so that an unchanged one is not built again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mutacon.core.files import write_json
from mutacon.core.hashing import content_hash
from mutacon.pipeline.engine.store import WORK_FOLDER


@dataclass(frozen=True)
class Receipt:
    """It lies outside the `outputs`, which are published and hold no trace of their machine."""

    output_dir: Path
    name: str
    key: str
    outputs: Sequence[str]

    def holds(self) -> bool:
        """Whether the outputs were built from `key`, and have not been touched since."""
        try:
            return bool(json.loads(self._path.read_bytes()) == self._state())
        except (OSError, ValueError):
            return False

    def write(self) -> None:
        write_json(self._path, self._state())

    @property
    def _path(self) -> Path:
        return self.output_dir / WORK_FOLDER / f"{self.name}.json"

    def _state(self) -> dict[str, str]:
        files = {}
        for output in (self.output_dir / name for name in self.outputs):
            for path in filter(Path.is_file, (output, *output.rglob("*"))):
                status = path.stat()
                name = path.relative_to(self.output_dir).as_posix()
                files[name] = (status.st_size, status.st_mtime_ns)
        return {"key": self.key, "files": content_hash(files)}
