"""Reading documents: time and peak memory at ten times as many, and time against parsing.

Each copy of a Markdown, HTML or reStructuredText file has a made-up name of its own after "the", so
that most of its sentences are new. PDF and Word files are copied as they are.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from commands import Cost, measure_run
from common import run_settings

from mutacon.core.quiet import silence_libraries
from mutacon.models.parser import PARSER_BATCH, load_parser
from mutacon.pipeline.sources.documents.formats import FORMATS
from mutacon.pipeline.sources.schemas import table_of
from mutacon.pipeline.stages.source import read_source

_AS_LETTERS = str.maketrans("0123456789", "aeioukmnrt")


def main() -> None:
    silence_libraries()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="folders of documents")
    parser.add_argument("--copies", type=int, default=1, help="of each, in the smaller run (1)")
    arguments = parser.parse_args()
    files = sorted(
        file for folder in arguments.folders for file in folder.rglob("*") if _format(file)
    )
    if not files or arguments.copies < 1:
        raise SystemExit("Name a folder that holds documents, and at least one copy.")
    _compare_sizes(files, arguments.copies)
    for kind in ("markdown", "html"):
        if chosen := [file for file in files if _format(file) == kind]:
            _compare_with_parsing(kind, chosen)


def _format(file: Path) -> str | None:
    return FORMATS.get(file.suffix.lower())


def _copy(files: Sequence[Path], copies: int, folder: Path) -> Path:
    folder.mkdir()
    for copy in range(copies):
        name = f" the B{str(copy).translate(_AS_LETTERS)} ".encode()
        for number, file in enumerate(files):
            content = file.read_bytes()
            if copies > 1 and _format(file) not in ("pdf", "docx"):
                content = content.replace(b" the ", name)
            (folder / f"{copy}-{number}{file.suffix}").write_bytes(content)
    return folder


def _compare_sizes(files: Sequence[Path], small: int) -> None:
    costs: list[Cost] = []
    for copies in (small, 10 * small):
        with tempfile.TemporaryDirectory() as scratch:
            documents = _copy(files, copies, Path(scratch, "documents"))
            cost = measure_run(documents, Path(scratch, "out"), "stop_after=source")
        print(
            f"{copies * len(files):>7,} documents: {cost.seconds:6.1f} s {cost.megabytes:6.0f} MB"
        )
        costs.append(cost)
    little, large = costs
    seconds, memory = large.seconds / little.seconds, large.megabytes / little.megabytes
    print(f"  {seconds:.1f}x the time (start-up included), {memory:.2f}x the memory", flush=True)


def _compare_with_parsing(kind: str, files: Sequence[Path]) -> None:
    """Both on one core, with libraries and the parser already loaded."""
    with tempfile.TemporaryDirectory() as scratch:
        documents = _copy(files, 1, Path(scratch, "documents"))
        settings = run_settings("source=file", f"source.path={documents}")

        def read() -> list[str]:
            rows = read_source(settings.source, 0, [], Path(scratch), settings.claims.max_words)
            return [row["text"] for row in rows if table_of(row) == "rows"]

        parser = load_parser(settings.parser, settings.cache_path)
        list(parser.pipe(read()[:1]))
        started = time.perf_counter()
        sentences = read()
        between = time.perf_counter()
        for _ in parser.pipe(sentences, batch_size=PARSER_BATCH):
            pass
        reading, parsing = between - started, time.perf_counter() - between
    print(
        f"{kind}: {len(files)} files, {len(sentences):,} sentences; read in {reading:.2f} s, "
        f"parsed in {parsing:.2f} s ({reading / parsing:.2f}x)"
    )


if __name__ == "__main__":
    main()
