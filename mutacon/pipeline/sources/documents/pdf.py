"""PDF files: lines into paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path

from mutacon.core.config.source import FileSource
from mutacon.english.text.hyphens import line_joint, vocabulary
from mutacon.english.text.prose import Prose
from mutacon.english.text.words import FUNCTION_WORDS
from mutacon.errors import MutaConError
from mutacon.pipeline.sources.documents.blocks import (
    CAPTION,
    MONOSPACE,
    REFERENCE_HEADING,
    Block,
    Draft,
    Reason,
    is_finished,
    raised,
    runs_on,
)
from mutacon.pipeline.sources.documents.pdf_layout import (
    LIST_MARKER,
    Line,
    Page,
    Piece,
    columns_of,
    is_in_cell,
    lines_of,
    mark_tables,
)
from mutacon.pipeline.sources.documents.pdf_margins import Margins, mark_footnotes
from mutacon.pipeline.sources.documents.pdf_text import read_pages

_SAME_SIZE = 0.6
_FARTHEST_REST = 4  # pages of tables and figures may stand within a paragraph
_CONTENTS_ENTRY = re.compile(r"(\. ?){5,} ?[\divx]+\Z")
_ENDS_ITEM = re.compile(r"([:;]|[;,] (and|or))\Z")


@dataclass
class _Paragraph:
    lines: list[tuple[int, Line]]  # each with its page
    reason: Reason | None
    margin: float | None = None  # the right edge of its column, if it ends that column


@dataclass
class _Style:
    """How the document sets its running text."""

    size: float
    font: str
    is_monospace: bool
    words: frozenset[str]
    leading: dict[float, float] = field(default_factory=dict)  # between lines, by their size


def read_pdf(path: Path, settings: FileSource) -> Iterator[Block]:
    pages = list(read_pages(path, settings))
    pieces = [piece for page in pages for piece in page.pieces]
    if not pages:
        raise ValueError("it has no page")
    if not pieces:
        raise MutaConError(
            f"{path} has no text: it is scanned, or all images. Add a text layer with OCR "
            "(as ocrmypdf does), or use the file that it was made from."
        )
    style = _style(pieces)
    for paragraph in _mended(_paragraphs(pages, style)):
        yield _block(paragraph, style)
    for page in pages:
        if not page.pieces:
            yield Block(Prose(""), "no_text", page=page.number)


def _style(pieces: Sequence[Piece]) -> _Style:
    types = Counter[tuple[float, str]]()
    for piece in pieces:
        # Tables and references may hold more characters than the text does, but fewer small words.
        types[piece.size, piece.font] += (
            1 + sum(it in FUNCTION_WORDS for it in piece.text.split()) * 9
        )
    size, font = types.most_common(1)[0][0]
    words = vocabulary(piece.text for piece in pieces)
    return _Style(size, font, bool(MONOSPACE.search(font)), words)


def _paragraphs(pages: Sequence[Page], style: _Style) -> Iterator[_Paragraph]:
    margins = Margins(pages, style.size)
    columns: list[tuple[Page, list[Line]]] = []
    for page in pages:
        around = sorted(margins.of(page), key=lambda line: -line.baseline)
        taken = {id(piece) for line in around for piece in line.pieces}
        inner = [piece for piece in page.pieces if id(piece) not in taken]
        cells = {id(piece): piece for piece in inner if is_in_cell(piece, page)}
        around += [Line(line.pieces, "table") for line in lines_of(cells.values())]
        columns += [(page, around)] if around else []
        for column in columns_of([piece for piece in inner if id(piece) not in cells]):
            mark_tables(column)
            mark_footnotes(column, page, style.size)
            columns.append((page, column))
    style.leading = _leading(column for _, column in columns)
    for number, its_columns in groupby(columns, key=lambda it: it[0].number):
        found = [it for _, lines in its_columns for it in _column_paragraphs(lines, number, style)]
        _mark_small_tables(found, style)
        yield from found


def _mark_small_tables(paragraphs: Sequence[_Paragraph], style: _Style) -> None:
    """On a page with a table's caption, small print is that table, whatever its layout."""
    firsts = [(paragraph, paragraph.lines[0][1]) for paragraph in paragraphs]
    if any(it.reason == "caption" and line.text.lower().startswith("table") for it, line in firsts):
        for paragraph, line in firsts:
            is_small = line.size < 0.9 * style.size and not REFERENCE_HEADING.fullmatch(line.text)
            if is_small and paragraph.reason in (None, "heading"):
                paragraph.reason = "table"


def _leading(columns: Iterable[Sequence[Line]]) -> dict[float, float]:
    """The usual step from a line to the next, taken where a sentence surely goes on."""
    steps = Counter(
        (line.size, round(line.baseline - below.baseline))
        for column in columns
        for line, below in pairwise(column)
        if not line.reason and line.size == below.size and runs_on(line.text, below.text)
    )
    return dict(step for step, _ in reversed(steps.most_common()))


def _column_paragraphs(column: Sequence[Line], page: int, style: _Style) -> Iterator[_Paragraph]:
    """Cuts at gaps and changes of type, and then where a line stops short."""
    stretches = [[column[0]]]
    for line, below in pairwise(column):
        step = max(style.leading.get(line.size, 1.45 * line.size), line.size)
        is_apart = line.baseline - below.baseline > 1.2 * step + 0.5
        if is_apart or abs(line.size - below.size) > _SAME_SIZE or line.reason != below.reason:
            stretches.append([])
        stretches[-1].append(below)
    widest = max(line.right for line in column)
    for stretch in stretches:
        margin = max(line.right for line in stretch) if len(stretch) > 2 else widest
        lines = [stretch[0]]
        for line, below in pairwise(stretch):
            if not line.reason and _starts_paragraph(below, line, margin, style):
                yield _Paragraph([(page, it) for it in lines], _reason(lines, style))
                lines = []
            lines.append(below)
        is_last = stretch is stretches[-1] or stretches[-1][0].reason == "footnote"
        edge = widest if is_last else None
        yield _Paragraph([(page, it) for it in lines], _reason(lines, style), edge)


def _room(line: Line, margin: float, word: str = "") -> float:
    """The share of the line that would stay empty if the word were added."""
    return (margin - line.right - 0.55 * line.size * len(word)) / max(1, margin - line.left)


def _starts_paragraph(line: Line, above: Line, margin: float, style: _Style) -> bool:
    room = _room(above, margin, line.text.partition(" ")[0])
    is_ended = is_finished(above.text) or bool(_ENDS_ITEM.search(above.text))
    if (marker := LIST_MARKER.match(line.text)) and (
        is_ended or room > 0.1 or line.left < above.left - 1 or not marker[0].strip("•◦▪■● ")
    ):
        return True
    if _CONTENTS_ENTRY.search(above.text):
        return True
    if _is_code(line, style) != _is_code(above, style) and (room > 0.2 or is_ended):
        return not (_is_code(line, style) and is_finished(line.text) and not is_ended)
    if is_finished(above.text):
        is_indented = line.left > above.left + 0.5 * line.size and not LIST_MARKER.match(above.text)
        return (is_indented or room > 0.15) and not line.text[0].islower()
    is_title = above.font not in (line.font, style.font) and room > 0
    return (room > 0.3 or is_title) and not runs_on(above.text, line.text)


def _is_code(line: Line, style: _Style) -> bool:
    is_typed = all(run.is_monospace for run in line.runs if run.text.strip())
    return is_typed and not style.is_monospace


def _reason(lines: Sequence[Line], style: _Style) -> Reason | None:
    first, text = lines[0], " ".join(line.text for line in lines)
    if first.reason:
        return first.reason
    if _CONTENTS_ENTRY.search(text):
        return "navigation"
    if all(_is_code(line, style) for line in lines):
        return "code_block"
    if CAPTION.match(text):
        return "caption"
    is_large = first.size > 1.12 * style.size
    is_set_off = all(line.font != style.font for line in lines) and first.size > 0.8 * style.size
    is_item = not text[0].isalnum() or text.endswith((",", ";", " and", " or"))
    stands_out = is_large or ((is_set_off or text.isupper()) and not is_item)
    is_short = len(text) < (250 if is_large else 100)
    is_open = not is_finished(text) or first.size > 1.3 * style.size
    goes_on = text[marker.end() if (marker := LIST_MARKER.match(text)) else 0 :][:1].islower()
    return "heading" if stands_out and is_short and is_open and not goes_on else None


def _mended(paragraphs: Iterable[_Paragraph]) -> list[_Paragraph]:
    """Joins each paragraph that a column's end, a table or a figure cut in two."""
    mended: list[_Paragraph] = []
    unfinished: dict[int, _Paragraph] = {}  # the last one in each size of type
    for paragraph in paragraphs:
        page, first = paragraph.lines[0]
        before = None if paragraph.reason else unfinished.get(round(first.size))
        if before and page - before.lines[-1][0] <= _FARTHEST_REST and _goes_on(before, first):
            before.lines += paragraph.lines
            before.margin = paragraph.margin
            continue
        mended.append(paragraph)
        if paragraph.reason is None:
            unfinished[round(first.size)] = paragraph
        elif paragraph.reason == "code_block":
            unfinished.clear()
        elif paragraph.reason == "heading":
            # It may be a figure's label, so the rest of a sentence can still follow.
            for earlier in unfinished.values():
                earlier.margin = None
    return mended


def _goes_on(paragraph: _Paragraph, line: Line) -> bool:
    last = paragraph.lines[-1][1]
    word = line.text.partition(" ")[0]
    is_cut = paragraph.margin is not None and _room(last, paragraph.margin, word) < 0.15
    if _ENDS_ITEM.search(last.text) and not is_cut:
        return False
    if LIST_MARKER.match(line.text) or (is_finished(last.text) and not line.text[0].islower()):
        return False
    return is_cut or runs_on(last.text, line.text)


def _block(paragraph: _Paragraph, style: _Style) -> Block:
    draft = Draft()
    first_page, first = paragraph.lines[0]
    for page, line in paragraph.lines:
        if draft.text:
            draft.take_back_space()
            dropped, joint = line_joint(draft.text[-200:], line.text, style.words)
            draft.take_back(dropped)
            draft.add(joint)
        draft.breaks += [len(draft.text)] * (page - first_page - len(draft.breaks))
        for position, run in enumerate(line.runs):
            text = run.text.replace("\n", " ") if position else run.text.lstrip()
            if run.is_raised:
                text = raised(text.strip(), draft.text) + text[len(text.rstrip()) :]
            if not draft.text:
                text = re.sub(r"\A[\ufffd](?=\s|\Z)", "•", text)  # a bullet from a symbol font
            draft.add(text, is_code=run.is_monospace and not style.is_monospace)
    is_item = bool(LIST_MARKER.match(first.text))
    return Block(draft.finished(), paragraph.reason, page=first_page, is_item=is_item)
