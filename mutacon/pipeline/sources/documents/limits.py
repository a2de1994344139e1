"""Reads a document's bytes within the limits, and words the refusals."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mutacon.core.config.source import FileSource
from mutacon.core.tables.decoding import TextFile
from mutacon.core.tables.paths import open_bytes
from mutacon.errors import MutaConError

MEGABYTE = 1_000_000
INLINE_MARKS = "*_`["


def over_limit(path: Path, settings: FileSource, key: str) -> MutaConError:
    what = {
        "max_file_mb": "is larger than {:,} MB",
        "max_unpacked_mb": "holds more than {:,} MB of text and markup",
        "max_elements": "has more than {:,} lines, tags or marks",
        "max_pages": "has more than {:,} pages",
        "max_nesting": "is nested more than {:,} levels deep",
    }[key].format(getattr(settings, key))
    fix = "Save it as plain text" if key == "max_nesting" else "Split it"
    return MutaConError(f"{path} {what}. {fix}, or raise source.{key}.")


def read_bytes(path: Path, settings: FileSource, key: str = "max_file_mb") -> bytes:
    limit = getattr(settings, key) * MEGABYTE
    content = bytearray()
    if path.stat().st_size <= limit:
        with open_bytes(path) as stream:
            while len(content) <= limit and (more := stream.read(MEGABYTE)):
                content += more
        if len(content) <= limit:
            return bytes(content)
    raise over_limit(path, settings, key)


def read_text(path: Path, settings: FileSource, marks: str = "") -> str:
    """Decoded, with line feeds alone for line ends. Each of `marks` counts as a tag does."""
    read_bytes(path, settings, "max_unpacked_mb")
    with TextFile(path, settings).open() as stream:
        text = stream.read().lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    tags = text.count("<") - text.count("</") + sum(map(text.count, marks))
    if max(text.count("\n"), tags) > settings.max_elements:
        raise over_limit(path, settings, "max_elements")
    return text


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    try:
        yield
    except (MutaConError, MemoryError):
        raise
    except RecursionError:
        raise MutaConError(f"{path} is nested too deeply. Save it as plain text.") from None
    except Exception as error:  # each library raises many types for a damaged file
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise MutaConError(
            f"{path} is damaged, or no {kind} file ({cause}). Save or fetch it again."
        ) from error
