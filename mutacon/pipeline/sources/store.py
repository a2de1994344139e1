"""The distinct sentences of a source, on disk so that memory stays flat."""

import errno
import json
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from mutacon.errors import MutaConError

Carried = Sequence[tuple[str, str]]


class SentenceStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.size = 0

    def add(self, source_id: str, text: str, carried: Carried, rank: float) -> bool:
        """False for a duplicate."""
        values = json.dumps(carried) if carried else ""
        insert = "INSERT OR IGNORE INTO sentences VALUES (?, ?, ?, ?)"
        if self._database.execute(insert, (source_id, text, values, rank)).rowcount:
            self.size += 1
            return True
        if carried:
            # Which copy's columns are kept must not depend on the order of the input.
            update = "UPDATE sentences SET carried = min(carried, ?) WHERE id = ?"
            self._database.execute(update, (values, source_id))
        return False

    def lowest(self, limit: int | None) -> Iterator[tuple[str, str, Carried]]:
        """The sentences of lowest rank, in the order in which they came."""
        query = "SELECT id, text, carried FROM sentences"
        if limit is not None and limit < self.size:
            query += (
                f" WHERE rowid IN (SELECT rowid FROM sentences ORDER BY rank, id LIMIT {limit})"
            )
        for source_id, text, values in self._database.execute(f"{query} ORDER BY rowid"):
            yield source_id, text, list(map(tuple, json.loads(values))) if values else []


@contextmanager
def sentence_store(scratch: Path) -> Iterator[SentenceStore]:
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        with (
            tempfile.TemporaryDirectory(dir=scratch, prefix=".sentences-") as folder,
            closing(sqlite3.connect(Path(folder) / "sentences.sqlite")) as database,
        ):
            database.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -4096;"
                "CREATE TABLE sentences (id TEXT UNIQUE, text TEXT, carried TEXT, rank REAL);"
            )
            yield SentenceStore(database)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise OSError(errno.ENOSPC, "No space left", str(scratch)) from error
        raise MutaConError(
            f"Cannot keep the source's sentences in {scratch} ({error}). Check the disk's space."
        ) from error
