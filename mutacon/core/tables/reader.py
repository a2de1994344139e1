"""The one way in for users' files: any format, any encoding, one file or many."""

from collections.abc import Sequence
from pathlib import Path

from mutacon.core.config.table import TableOptions, default_options
from mutacon.core.files import expand_home
from mutacon.core.tables.binary import open_parquet, open_workbook
from mutacon.core.tables.decoding import TextFile
from mutacon.core.tables.delimited import open_delimited, open_text
from mutacon.core.tables.json_records import open_json
from mutacon.core.tables.paths import find_files, format_by_suffix, open_bytes
from mutacon.core.tables.table import Part, Table, Wanted
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError

_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx"}
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text file",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"version https://git-lfs": "a Git LFS pointer, not the data",
}


def read_table(
    path: Path | str,
    options: TableOptions | None = None,
    required: Sequence[str] = (),
    *,
    likely: Sequence[str] = (),
    comments: bool = False,
) -> Table:
    """The table in a file, a folder or the files that a glob matches.

    `required` columns must exist. Those, and any `likely` ones, tell a header from a title.
    With `comments`, lines that start with # are skipped.
    """
    wanted = Wanted(tuple(required), tuple(likely), comments)
    parts = [_open(file, options or default_options(), wanted) for file in files_to_read(path)]
    return Table(str(path), parts, required)


def files_to_read(path: Path | str) -> list[Path]:
    files, passed_over, problems = find_files(expand_home(Path(path)))
    for place, why in problems.items():
        warn(f"{place} {why}")
    if passed_over:
        names = ", ".join(file.name for file in passed_over[:3])
        warn(f"{path}: passed over {len(passed_over)} file(s) that hold no table, such as {names}.")
    return files


def _open(path: Path, options: TableOptions, wanted: Wanted) -> Part:
    kind = _detect_format(path) if options.format == "auto" else options.format
    if kind == "parquet":
        return open_parquet(path, options)
    if kind == "xlsx":
        return open_workbook(path, options, wanted)
    if kind in ("json", "jsonl"):
        return open_json(TextFile(path, options), has_lines=kind == "jsonl")
    if kind == "text":
        return open_text(TextFile(path, options), wanted)
    return open_delimited(TextFile(path, options), wanted, "," if kind == "csv" else "\t")


def _detect_format(path: Path) -> str:
    with open_bytes(path) as stream:
        start = stream.read(32)
    for signature, what in _UNREADABLE.items():
        if start.startswith(signature):
            raise MutaConError(f"{path} is {what}. Save its content as text, CSV or xlsx.")
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            return kind
    return format_by_suffix(path) or ("json" if start.startswith((b'{"', b"[{")) else "text")
