"""The pieces of text on each page of a PDF file, from pdfminer.six, within the limits."""

import io
import logging
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from pdfminer import pdftypes
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTCurve, LTFigure
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser

from mutacon.core.config.source import FileSource
from mutacon.errors import MutaConError
from mutacon.pipeline.sources.documents.blocks import MONOSPACE
from mutacon.pipeline.sources.documents.limits import MEGABYTE, over_limit, read_bytes
from mutacon.pipeline.sources.documents.pdf_layout import Page, Piece, Run

# It logs each oddity of a font or a colour, none of which a user can act on.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)

# What each counts towards `max_elements`, by the time that it takes. A path counts one.
_CHARACTER, _FIGURE = 5, 100


def read_pages(path: Path, settings: FileSource) -> Iterator[Page]:
    content = read_bytes(path, settings)
    if b"%%EOF" not in content.rstrip(b"\0 \r\n")[-4096:]:
        raise ValueError("its end is missing")
    limits = _Limits(path, settings)
    try:
        document = PDFDocument(_Parser(content, limits), caching=False)
    except PDFEncryptionError:
        raise MutaConError(f"{path} is encrypted. Save a copy without the password.") from None
    pages = list(islice(PDFPage.create_pages(document), settings.max_pages + 1))
    if len(pages) > settings.max_pages:
        raise over_limit(path, settings, "max_pages")
    resources = PDFResourceManager()
    for number, page in enumerate(pages, start=1):
        device = _Device(resources, limits)
        PDFPageInterpreter(resources, device).process_page(page)
        page.contents = []  # unpacked, they would add up
        yield _page(number, device.get_result())


def _page(number: int, layout: Any) -> Page:
    marks = list(_flattened(layout))
    # Stamps and watermarks lie askew.
    chars = [
        it for it in marks if isinstance(it, LTChar) and it.upright and abs(it.matrix[1]) < 0.01
    ]
    lines = layout.group_objects(LAParams(), chars) if chars else ()
    curves = (it for it in marks if isinstance(it, LTCurve) and 6 < it.height < layout.height * 0.7)
    rules = {
        (round(x), it.y0, it.y1)
        for it in curves
        if it.width < 2.5 or it.stroke
        for x in ((it.x0,) if it.width < 2.5 else (it.x0, it.x1))
    }
    dashes = {
        (round(it.x0 + it.width / 2), round(it.y0))
        for it in marks
        if isinstance(it, LTCurve) and it.height < 1 and 2 < it.width < 7
    }
    pieces = [_piece(line, dashes) for line in lines if line.get_text().strip()]
    return Page(number, layout.height, pieces, sorted(rules))


def _flattened(container: Iterable[Any]) -> Iterator[Any]:
    for mark in container:
        yield from _flattened(mark) if isinstance(mark, LTFigure) else [mark]


def _piece(line: Any, dashes: Set[tuple[int, int]]) -> Piece:
    inked = [char for char in line if isinstance(char, LTChar) and char.get_text().strip()]
    size = Counter(round(char.size, 1) for char in inked).most_common(1)[0][0]
    baseline = next(char.matrix[5] for char in inked if round(char.size, 1) == size)
    styled: list[tuple[tuple[bool, bool], str]] = []
    style = (False, False)
    end = 0.0
    for char in line:
        if isinstance(char, LTChar) and char.get_text().strip():
            is_raised = char.size < 0.85 * size and char.matrix[5] > baseline + 0.15 * size
            if (
                dashes
                and end
                and styled[-1][1] == " "
                and _has_dash(end, char.x0, baseline, dashes)
            ):
                styled[-1] = (style, "_")
            style, end = (bool(MONOSPACE.search(str(char.fontname))), is_raised), char.x1
        styled.append((style, char.get_text()))
    runs = tuple(
        Run(_readable("".join(text for _, text in chars)), *style)
        for style, chars in groupby(styled, key=lambda it: it[0])
    )
    font = Counter(str(char.fontname) for char in inked).most_common(1)[0][0].rpartition("+")[2]
    left, right = min(char.x0 for char in inked), max(char.x1 for char in inked)
    return Piece(runs, left, right, baseline, size, font)


def _has_dash(left: float, right: float, baseline: float, dashes: Set[tuple[int, int]]) -> bool:
    """TeX draws an underscore as a short rule on the baseline."""
    across = range(round(left) + 1, round(min(right, left + 8)))
    return any((x, round(baseline) + y) in dashes for x in across for y in (-1, 0, 1))


def _readable(text: str) -> str:
    """Ligatures as their letters. A glyph that the font does not name is a lost character."""
    text = re.sub("[\ufb00-\ufb06]", lambda it: unicodedata.normalize("NFKC", it[0]), text)
    return re.sub(r"\(cid:\d+\)", "\ufffd", text)


@dataclass
class _Limits:
    """pdfminer.six has none of its own, and a small file can unpack to gigabytes."""

    path: Path
    settings: FileSource

    def check_stream(self, stream: Any) -> None:
        data, limit = stream.rawdata, self.settings.max_unpacked_mb * MEGABYTE
        if stream.decipher:
            data = stream.decipher(stream.objid, stream.genno, data, stream.attrs)
        for name, _ in stream.get_filters():
            with suppress(zlib.error):  # pdfminer.six rescues what it can
                data = _unpacked(name, data, limit + 1)
            if len(data) > limit:
                raise over_limit(self.path, self.settings, "max_unpacked_mb")


def _unpacked(name: Any, data: bytes, limit: int) -> bytes:
    if name in pdftypes.LITERALS_FLATE_DECODE:
        return zlib.decompressobj().decompress(data, limit)
    if name in pdftypes.LITERALS_LZW_DECODE:
        unpacked = bytearray()
        for more in LZWDecoder(io.BytesIO(data)).run():
            unpacked += more
            if len(unpacked) >= limit:
                break
        return bytes(unpacked)
    # A run takes two bytes and gives 128 at most.
    is_runs = name in pdftypes.LITERALS_RUNLENGTH_DECODE
    return pdftypes.PDFStream({"Filter": name}, data[: limit // 8] if is_runs else data).get_data()


class _Stream(pdftypes.PDFStream):
    limits: _Limits

    def decode(self) -> None:
        self.limits.check_stream(self)
        super().decode()


class _Parser(PDFParser):
    def __init__(self, content: bytes, limits: _Limits) -> None:
        super().__init__(io.BytesIO(content))
        self._limits = limits

    def push(self, *entries: Any) -> None:
        for position, value in entries:
            if type(value) is pdftypes.PDFStream:
                value = _Stream(value.attrs, value.rawdata or b"", value.decipher)
                value.limits = self._limits
            super().push((position, value))


class _Device(PDFPageAggregator):
    """Counts what one page draws: a figure may draw others, and those still more."""

    def __init__(self, resources: PDFResourceManager, limits: _Limits) -> None:
        super().__init__(resources)
        self._limits = limits
        self._drawn = 0

    def render_char(self, *args: Any, **kwargs: Any) -> float:
        self._count(_CHARACTER)
        return super().render_char(*args, **kwargs)

    def begin_figure(self, *args: Any, **kwargs: Any) -> None:
        self._count(_FIGURE)
        super().begin_figure(*args, **kwargs)

    def paint_path(self, state: Any, stroke: bool, fill: bool, evenodd: bool, path: Any) -> None:
        self._count(1)
        if len(path) < 200 and all(step[0] in "mlh" for step in path):  # as a table's rules are
            super().paint_path(state, stroke, fill, evenodd, path)

    def _count(self, elements: int) -> None:
        self._drawn += elements
        if self._drawn > self._limits.settings.max_elements:
            raise over_limit(self._limits.path, self._limits.settings, "max_elements")
