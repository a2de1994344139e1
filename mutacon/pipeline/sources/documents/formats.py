"""Tells a document from a table, and picks its reader."""

from collections.abc import Callable, Iterable
from pathlib import Path

from mutacon.core.config.source import FileSource
from mutacon.core.tables.paths import open_bytes, plain_suffix
from mutacon.core.tables.table import Part
from mutacon.errors import MutaConError
from mutacon.pipeline.sources.documents.blocks import Block, in_sections
from mutacon.pipeline.sources.documents.limits import reading

FORMATS = {
    **dict.fromkeys((".md", ".markdown", ".mdx"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".docx", ".docm"), "docx"),
    ".pdf": "pdf",
    ".rst": "rst",
}
_NAMES = {"markdown": "Markdown", "html": "HTML", "docx": "Word", "pdf": "PDF", "rst": "reST"}
# Documents that have no reader. They are named, not passed over like a folder's images.
UNSUPPORTED = {
    ".doc": "an old Word file. Save it as .docx",
    ".rtf": "a rich text file. Save it as .docx",
    ".odt": "an OpenDocument file. Save it as .docx",
    ".pages": "a Pages file. Export it as .docx",
    ".epub": "an e-book. Unzip it, and read its HTML files",
    **dict.fromkeys((".ppt", ".pptx"), "a slide show. Export it as PDF"),
}


def document_format(path: Path, settings: FileSource) -> str | None:
    """By content where that is sure, else by suffix. None for a table or plain text."""
    if settings.format != "auto":
        return settings.format if settings.format in FORMATS.values() else None
    with open_bytes(path) as stream:
        start = stream.read(1024)
    suffix = plain_suffix(path)
    if start.startswith(b"%PDF-"):
        return "pdf"
    if suffix in (".doc", ".docx") and start.startswith(b"PK"):
        return "docx"
    is_page = start.lstrip(b"\xef\xbb\xbf \r\n\t").lower().startswith((b"<!doctype html", b"<html"))
    if is_page and suffix not in FORMATS:
        return "html"
    if suffix in UNSUPPORTED:
        raise MutaConError(f"{path} is {UNSUPPORTED[suffix]}.")
    return FORMATS.get(suffix)


def read_document(path: Path, kind: str, settings: FileSource) -> list[Block]:
    """The whole document or an error, so that half of a damaged one is never used."""
    with reading(path, _NAMES[kind]):
        return list(in_sections(_reader(kind)(path, settings)))


def tables_of(path: Path, kind: str, settings: FileSource) -> list[Part]:
    """Those that may serve as the source. Only Markdown's do."""
    if kind != "markdown":
        return []
    from mutacon.pipeline.sources.documents.markdown import read_markdown_tables

    with reading(path, _NAMES[kind]):
        return read_markdown_tables(path, settings)


def _reader(kind: str) -> Callable[[Path, FileSource], Iterable[Block]]:
    """Each imports its library, which a run without such files need not wait for."""
    if kind == "markdown":
        from mutacon.pipeline.sources.documents.markdown import read_markdown as reader
    elif kind == "html":
        from mutacon.pipeline.sources.documents.html import read_html as reader
    elif kind == "docx":
        from mutacon.pipeline.sources.documents.docx import read_docx as reader
    elif kind == "pdf":
        from mutacon.pipeline.sources.documents.pdf import read_pdf as reader
    else:
        from mutacon.pipeline.sources.documents.rst import read_rst as reader
    return reader
