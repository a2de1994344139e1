"""Model outputs on disk, so that no input is sent to a model twice."""

import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from mutacon.core.hashing import content_hash
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError

ItemT = TypeVar("ItemT", bound=Hashable)
ResultT = TypeVar("ResultT")
Progress = Callable[[int], object]

# A change to the table, or to what a stored value means, takes a new number.
CACHE_FILE = "scores-v1.sqlite"

# This process's distinct inputs by kind of model: found in the cache, and sent to the model.
HITS: Counter[str] = Counter()
COMPUTED: Counter[str] = Counter()

_TABLE = """CREATE TABLE IF NOT EXISTS outputs
    (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER) WITHOUT ROWID"""
_KEYS_PER_QUERY = 500
_LOCK_SECONDS = 120
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_BYPASSED = ContextVar("bypassed", default=False)


@contextmanager
def bypassed() -> Iterator[None]:
    """Within it this thread finds nothing in any cache, to time cold work. It still stores."""
    token = _BYPASSED.set(True)
    try:
        yield
    finally:
        _BYPASSED.reset(token)


class ScoreCache:
    """JSON values by input, for one model. Safe across threads and processes.

    `identity` is everything besides the input that the value depends on.
    """

    def __init__(self, cache_dir: Path, kind: str, *identity: object) -> None:
        self.path = cache_dir / CACHE_FILE
        self.kind = kind
        self.hits = 0
        self.computed = 0
        self._namespace = content_hash(kind, *identity)

    def get_or_compute(
        self,
        items: Sequence[ItemT],
        compute: Callable[[list[ItemT]], Iterable[Mapping[ItemT, Any]]],
        progress: Progress | None = None,
    ) -> list[Any]:
        """Each item's value. `compute` gets the distinct misses, if any, and yields batches."""
        repeats = Counter(items)
        values = self.get(list(repeats))
        if progress:
            progress(sum(repeats[item] for item in values))
        if missing := [item for item in repeats if item not in values]:
            for batch in compute(missing):
                self.put(batch)
                values.update(batch)
                if progress:
                    progress(sum(repeats[item] for item in batch))
        return [values[item] for item in items]

    def get(self, items: Sequence[ItemT]) -> dict[ItemT, Any]:
        """The values that are stored and whole."""
        if _BYPASSED.get():
            return {}
        by_key = {self._key(item): item for item in items}
        keys = list(by_key)

        def read(database: sqlite3.Connection) -> list[tuple[bytes, bytes, int]]:
            rows: list[tuple[bytes, bytes, int]] = []
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                chunk = keys[start : start + _KEYS_PER_QUERY]
                marks = ",".join("?" * len(chunk))
                query = f"SELECT key, value, checksum FROM outputs WHERE key IN ({marks})"
                rows += database.execute(query, chunk)
            return rows

        rows = self._transact(read) if keys else []
        found = {
            by_key[key]: json.loads(value)
            for key, value, checksum in rows
            if key in by_key and isinstance(value, bytes) and checksum == zlib.crc32(key + value)
        }
        if damaged := len(rows) - len(found):
            warn(f"{damaged} values in {self.path} were damaged, and are computed again.")
        self.hits += len(found)
        HITS[self.kind] += len(found)
        return found

    def put(self, values: Mapping[ItemT, Any]) -> None:
        """Store values, and commit before returning."""
        encoded = {self._key(item): json.dumps(value).encode() for item, value in values.items()}
        rows = [(key, value, zlib.crc32(key + value)) for key, value in encoded.items()]
        self._transact(lambda db: db.executemany("REPLACE INTO outputs VALUES (?, ?, ?)", rows))
        self.computed += len(rows)
        COMPUTED[self.kind] += len(rows)

    def _key(self, item: Hashable) -> bytes:
        return bytes.fromhex(content_hash(self._namespace, item))[:16]

    def _transact(self, work: Callable[[sqlite3.Connection], ResultT]) -> ResultT:
        """One connection a call: nothing is held across a fork, a thread or a rebuild."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with suppress(sqlite3.DatabaseError):
                return self._attempt(work)
            # Try again under the lock, as another run may have just replaced a damaged file.
            with FileLock(f"{self.path}.lock"):
                try:
                    return self._attempt(work)
                except sqlite3.DatabaseError as error:
                    if not _error_name(error).startswith(_DAMAGE):
                        raise
                    warn(f"The score cache {self.path} is damaged ({error}); starting a new one.")
                    self.path.replace(f"{self.path}.damaged")
                    Path(f"{self.path}-journal").unlink(missing_ok=True)
                    return self._attempt(work)
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    def _attempt(self, work: Callable[[sqlite3.Connection], ResultT]) -> ResultT:
        # The default journal, unlike WAL, also works on a network file system that has locks.
        with closing(sqlite3.connect(self.path, timeout=_LOCK_SECONDS)) as database, database:
            database.text_factory = bytes
            database.execute(_TABLE)
            return work(database)

    def _explain(self, error: sqlite3.DatabaseError) -> MutaConError:
        if _error_name(error).startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            advice = "The disk is full or failing. Free some space, or move cache_dir"
        else:
            advice = "Check that it is writable and that no program holds it, or move cache_dir"
        return MutaConError(
            f"Cannot use the score cache {self.path}: {error}. {advice}, then run the same "
            "command to go on."
        )


def count_entries(path: Path) -> int | None:
    """How many values a cache file holds, or None if it is damaged. Changes nothing."""
    address = f"{path.absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=_LOCK_SECONDS)) as database:
            return int(database.execute("SELECT count(*) FROM outputs").fetchone()[0])
    except sqlite3.DatabaseError:
        return None


def _error_name(error: sqlite3.DatabaseError) -> str:
    return getattr(error, "sqlite_errorname", "")
