"""The distinct sentences and passages of a source, on disk so that memory stays flat."""

import errno
import heapq
import json
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any

from mutacon.english.text.passages import Passage
from mutacon.english.text.prose import Prose
from mutacon.errors import MutaConError
from mutacon.pipeline.sources.paragraphs import Carried

Row = dict[str, Any]

_TABLES = """
CREATE TABLE sentences (id TEXT UNIQUE, text TEXT, carried TEXT, code TEXT, file TEXT,
                        passage INTEGER, rank REAL);
CREATE TABLE passages (id TEXT UNIQUE, text TEXT, carried TEXT, code TEXT, sentences TEXT);
"""


class SourceStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._passages = 0
        self.size = 0  # in sentences

    def add_passage(self, source_id: str, passage: Passage, carried: Carried) -> None:
        """The sentences that are added next are this passage's."""
        extents = (_packed(passage.code), _packed(passage.sentences))
        self._passages += self._add("passages", source_id, passage.text, carried, *extents)

    def add_sentence(
        self, source_id: str, sentence: Prose, carried: Carried, file: str, rank: float
    ) -> bool:
        """False for a duplicate."""
        rest = (_packed(sentence.code), file, self._passages, rank)
        is_new = self._add("sentences", source_id, sentence.text, carried, *rest)
        self.size += is_new
        return is_new

    def _add(self, table: str, source_id: str, text: str, carried: Carried, *rest: object) -> bool:
        values = (source_id, text, _packed(carried), *rest)
        insert = f"INSERT OR IGNORE INTO {table} VALUES (?, ?, ?{', ?' * len(rest)})"
        if self._database.execute(insert, values).rowcount:
            return True
        if carried:
            # Which copy's columns are kept must not depend on the order of the input.
            update = f"UPDATE {table} SET carried = min(carried, ?) WHERE id = ?"
            self._database.execute(update, (values[2], source_id))
        return False

    def lowest(self, limit: int | None) -> Iterator[Row]:
        """The sentences of lowest rank in the order in which they came, each below its passage."""
        if limit is not None and limit < self.size:
            self._database.executescript(
                "DELETE FROM sentences WHERE rowid NOT IN "
                f"(SELECT rowid FROM sentences ORDER BY rank, id LIMIT {limit});"
                "DELETE FROM passages WHERE rowid NOT IN (SELECT passage FROM sentences);"
            )
        query = "SELECT {}, id, text, carried, code, {} FROM {} ORDER BY rowid"
        passages = self._database.execute(query.format("rowid, 0", "sentences", "passages"))
        sentences = self._database.execute(query.format("passage, 1", "file", "sentences"))
        for _, is_sentence, source_id, text, carried, code, last in heapq.merge(
            passages, sentences, key=itemgetter(0, 1)
        ):
            yield {
                "text": text,
                "source_id": source_id,
                "carried": list(map(tuple, json.loads(carried))) if carried else [],
                "code": _extents(code),
                **({"file": last} if is_sentence else {"sentences": _extents(last)}),
            }


def _packed(pairs: Sequence[object]) -> str:
    return json.dumps(pairs) if pairs else ""


def _extents(packed: str) -> list[dict[str, int]]:
    return [{"start": start, "end": end} for start, end in json.loads(packed)] if packed else []


@contextmanager
def source_store(scratch: Path) -> Iterator[SourceStore]:
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        with (
            tempfile.TemporaryDirectory(dir=scratch, prefix=".sentences-") as folder,
            closing(sqlite3.connect(Path(folder) / "sentences.sqlite")) as database,
        ):
            database.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -4096;"
                + _TABLES
            )
            yield SourceStore(database)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise OSError(errno.ENOSPC, "No space left", str(scratch)) from error
        raise MutaConError(
            f"Cannot keep the source's sentences in {scratch} ({error}). Check the disk's space."
        ) from error
