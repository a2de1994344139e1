"""HTML, read by lxml. Markdown and Word files become HTML first, and come through here too."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lxml import etree

from mutacon.core.config.source import FileSource
from mutacon.english.text.prose import Prose
from mutacon.pipeline.sources.documents import html_roles as roles
from mutacon.pipeline.sources.documents.blocks import (
    Block,
    Draft,
    Reason,
    is_finished,
    raised,
    runs_on,
)
from mutacon.pipeline.sources.documents.html_roles import Element
from mutacon.pipeline.sources.documents.limits import over_limit, read_bytes, read_text

# Set by a converter: the line of its own source, and why an element is left out.
LINE, REASON = "data-mutacon-line", "data-mutacon-reason"
_CHARSET = re.compile(rb"<meta[^>]{0,200}?charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_SET_OFF = {"a": "link", "b": "bold", "strong": "bold"}
_TITLE_CHARS = 80
_CONTENT = "//main | //*[@role='main']"


def read_html(path: Path, settings: FileSource) -> Iterator[Block]:
    if settings.encoding == "auto" and (declared := _declared_encoding(path, settings)):
        settings = settings.model_copy(update={"encoding": declared})
    return html_blocks(read_text(path, settings), path, settings, is_source=True)


def _declared_encoding(path: Path, settings: FileSource) -> str | None:
    """An editor that saves a page as Unicode leaves its old declaration, so Unicode comes first."""
    content = read_bytes(path, settings, "max_unpacked_mb")
    with suppress(UnicodeError):
        content.decode()
        return None
    with suppress(LookupError):
        if declared := _CHARSET.search(content[:4096]):
            name = codecs.lookup(declared[1].decode()).name
            return None if name.startswith(("utf", "ascii", "iso8859-1")) else name
    return None


def html_blocks(
    html: str, path: Path, settings: FileSource, *, is_source: bool = False
) -> Iterator[Block]:
    """`is_source` says that the lines of `html` are those of the file."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # What follows these end tags is shown by a browser, and lost by the parser.
    html = re.sub(r"(?i)</(?:body|html)\s*>", "", html)
    root = etree.fromstring(html.encode(errors="replace"), parser)
    if root is None:
        return
    depth = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > settings.max_nesting:
            raise over_limit(path, settings, "max_nesting")
    etree.strip_elements(root, *roles.UNSEEN, with_tail=False)
    yield from _Page(root, is_source).blocks()


class _Page:
    def __init__(self, root: Element, is_source: bool) -> None:
        self._root = root
        self._is_source = is_source
        self._size = _size(root)
        content = [it for it in root.xpath(_CONTENT) if _size(it) > self._size / 10]
        self._content = set(content)
        self._around = {above for it in content for above in it.iterancestors()}
        self._open: list[Element] = []  # the blocks that the walk is in
        self._done: list[Block] = []
        self._draft = Draft()
        self._line: int | None = None
        self._line_breaks = 0
        self._inside = Counter[str]()  # the links and the bold type that the walk is in
        self._written = Counter[str]()  # the paragraph's characters in each of those

    def blocks(self) -> Iterator[Block]:
        walk = etree.iterwalk(self._root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                self._leave(element)
            elif self._enter(element):
                self._write(element.text)
            else:
                walk.skip_subtree()
            yield from self._done
            self._done.clear()

    def _enter(self, element: Element) -> bool:
        """Whether its content is still to be read."""
        tag = element.tag
        self._inside[_SET_OFF.get(tag, "")] += 1
        if tag in roles.BLOCKS or LINE in element.attrib:
            self._end_paragraph()
            self._open.append(element)
            line = element.sourceline if self._is_source else element.get(LINE, self._line)
            self._line = int(line) if str(line).isdigit() else None
        if roles.is_note_mark(element):
            if (element.tail or "").startswith(tuple(".,;:)")):
                self._draft.take_back_space()
            return False
        if reason := self._reason(element):
            self._leave_out(element, reason)
        elif tag in roles.CODE:
            self._write("".join(element.itertext()), is_code=True)
        elif tag == "math":
            self._draft.add_formula(element.get("alttext") or "".join(element.itertext()))
        elif tag == "sup":
            self._write(raised("".join(element.itertext()).strip(), self._draft.text))
        elif tag == "br":
            self._line_breaks += 1
        elif tag == "img" and self._draft.text.strip() and (element.tail or "").strip():
            self._write(element.get("alt"))  # it stands for a word: "Press [Save] to go on"
        else:
            self._write("“" if tag == "q" else "")
            return True
        return False

    def _leave(self, element: Element) -> None:
        self._inside[_SET_OFF.get(element.tag, "")] -= 1
        self._write("”" if element.tag == "q" else "")
        if self._open and self._open[-1] is element:
            self._end_paragraph()
            self._open.pop()
        self._write(element.tail)

    def _reason(self, element: Element) -> Reason | None:
        if element in self._around or element in self._content or element.tag in ("html", "body"):
            return None
        if reason := element.get(REASON) or roles.reason_by_markup(element):
            return reason
        reason = roles.reason_by_name(element) if element.attrib else None
        if element.getparent() in self._around:
            return reason or "navigation"
        if element.tag in ("button", "label") and not self._draft.text.strip():
            return None if self._is_in_heading() else "navigation"
        is_wrapper = reason and element.tag in roles.BLOCKS and _size(element) > self._size * 0.6
        is_word = element.tag not in roles.BLOCKS and reason not in ("navigation", "hidden")
        if element.tag == "span" and reason == "caption":
            return reason
        return None if is_wrapper or is_word else reason

    def _leave_out(self, element: Element, reason: Reason) -> None:
        draft = Draft(" ".join(element.itertext()))
        if draft.text.strip():
            self._done.append(Block(draft.finished(), reason, self._line))
        # An article's header holds its title.
        title = element.find(".//h1") if element.tag == "header" else None
        if title is not None:
            self._done.append(
                Block(Draft("".join(title.itertext())).finished(), "heading", self._line)
            )

    def _write(self, text: str | None, *, is_code: bool = False) -> None:
        if not text:
            return
        if self._line_breaks and text.strip():
            before = self._draft.text.rstrip()
            goes_on = is_finished(before) or runs_on(before, text.lstrip())
            if self._line_breaks > 1 or not (goes_on or self._is_in_heading()):
                self._end_paragraph()
            self._draft.add(" ")
            self._line_breaks = 0
        for way in ("link", "bold"):
            self._written[way] += len(text) if self._inside[way] else 0
        self._draft.add(text, is_code=is_code)

    def _is_in_heading(self) -> bool:
        return bool(self._open) and self._open[-1].tag in roles.HEADINGS

    def _end_paragraph(self) -> None:
        if self._draft.text.strip():
            prose = self._draft.finished()
            is_item = any(element.tag == "li" for element in self._open[-2:])
            self._done.append(Block(prose, self._role(prose), self._line, is_item=is_item))
        if self._line is not None:
            self._line += len(self._draft.breaks)
        self._draft = Draft()
        self._line_breaks = 0
        self._written.clear()

    def _role(self, prose: Prose) -> Reason | None:
        size = len(prose.text)
        if self._is_in_heading():
            return "heading"
        if prose.code == ((0, size),):
            return "code_block"
        if is_finished(prose.text):
            return None
        if self._written["link"] > 0.8 * size:
            return "navigation"
        return "heading" if size <= self._written["bold"] and size < _TITLE_CHARS else None


def _size(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())
