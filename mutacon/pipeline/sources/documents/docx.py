"""Word files, turned into HTML by mammoth, which reads tracked changes as accepted."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import mammoth
from lxml import etree

from mutacon.core.config.source import FileSource
from mutacon.errors import MutaConError
from mutacon.pipeline.sources.documents.blocks import MONOSPACE, Block, Draft
from mutacon.pipeline.sources.documents.html import html_blocks
from mutacon.pipeline.sources.documents.html_roles import Element
from mutacon.pipeline.sources.documents.limits import MEGABYTE, over_limit, read_bytes

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_MARGIN_PART = re.compile(r"word/(header|footer)\d*\.xml")
_CODE_STYLE = "MutaConCode"
_PARAGRAPH_STYLES = {
    "h1:fresh": "Title, Subtitle, TOC Heading",
    "pre:fresh": "Source Code, Code, Code Block, HTML Preformatted, Preformatted Text",
    "figcaption:fresh": "Caption, Image Caption, Table Caption",
    "nav:fresh": "table of figures, Contents 1, Contents 2, Contents 3, toc 1, toc 2, toc 3, toc 4",
    "div.references:fresh": "Bibliography, EndNote Bibliography",
    "ul > li:fresh": "List Bullet, List Number",
}
_STYLE_MAP = "\n".join(
    [
        *(
            f"p[style-name='{name}'] => {html}"
            for html, names in _PARAGRAPH_STYLES.items()
            for name in names.split(", ")
        ),
        *(
            f"r[style-name='{name}'] => code"
            for name in ("Verbatim Char", "HTML Code", "Source Text")
        ),
        f"r.{_CODE_STYLE} => code",
    ]
)


def read_docx(path: Path, settings: FileSource) -> Iterator[Block]:
    """A Word file has neither lines nor pages, so a paragraph's number stands for its line."""
    package = io.BytesIO()
    with ZipFile(package, "w") as plain:
        for name, part in _parts(path, settings):
            if _MARGIN_PART.fullmatch(name) and (text := _text(part)).strip():
                yield Block(Draft(text).finished(), "header_footer")
            yield from _simplify(part)
            plain.writestr(name, etree.tostring(part))
    html = mammoth.convert_to_html(
        package,
        style_map=_STYLE_MAP,
        include_embedded_style_map=False,
        external_file_access=False,
        convert_image=lambda image: [],
    ).value
    # Mammoth lists the notes at the end.
    html = re.sub(r'<ol>(?=<li id="(?:foot|end)note-)', '<ol role="doc-endnotes">', html)
    for number, block in enumerate(html_blocks(html, path, settings), start=1):
        yield replace(block, line=number)


def _parts(path: Path, settings: FileSource) -> Iterator[tuple[str, Element]]:
    """The XML of the package. Its images, fonts and macros are never unpacked."""
    content = read_bytes(path, settings)
    if content.startswith(_OFFICE_SIGNATURE):
        raise MutaConError(
            f"{path} is encrypted, or an old Word file. Save it as .docx without a password."
        )
    with ZipFile(io.BytesIO(content)) as package:
        members = [it for it in package.infolist() if it.filename.endswith((".xml", ".rels"))]
        if sum(member.file_size for member in members) > settings.max_unpacked_mb * MEGABYTE:
            raise over_limit(path, settings, "max_unpacked_mb")
        parts = {}
        for member in members:
            with package.open(member) as stream:
                parts[member.filename] = stream.read(member.file_size)
    if sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values()) > settings.max_elements:
        raise over_limit(path, settings, "max_elements")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    for name, xml in parts.items():
        if not name.startswith(("customXml/", "docProps/")):
            part = etree.fromstring(xml, parser)
            if part.getroottree().docinfo.doctype:
                raise ValueError("Word writes no DOCTYPE")
            yield name, part


def _simplify(part: Element) -> Iterator[Block]:
    """Mends what mammoth would lose or show wrongly, and yields the hidden text."""
    etree.strip_tags(part, f"{_W}fldSimple", f"{_MATH}oMathPara")
    for formula in list(part.iter(f"{_MATH}oMath")):
        text = "".join(formula.itertext(f"{_MATH}t"))
        is_plain = all(child.tag == f"{_MATH}r" for child in formula)
        formula.clear(keep_tail=True)
        formula.tag = f"{_W}r"
        etree.SubElement(formula, f"{_W}t").text = text if is_plain else f"${{{text}}}$"
    runs = list(part.iter(f"{_W}r"))
    for run in runs:
        hidden = run.find(f"{_W}rPr/{_W}vanish")
        if hidden is not None and hidden.get(f"{_W}val") not in ("0", "false", "off"):
            if _text(run).strip():
                yield Block(Draft(_text(run)).finished(), "hidden")
            etree.strip_elements(run, f"{_W}t")
    typed = [run for run in runs if _is_monospace(run)]
    # A whole document in Courier is no code.
    if typed and sum(len(_text(run)) for run in typed) < len(_text(part)) / 2:
        for properties in (run.find(f"{_W}rPr") for run in typed):
            properties.insert(0, etree.Element(f"{_W}rStyle", {f"{_W}val": _CODE_STYLE}))


def _is_monospace(run: Element) -> bool:
    fonts = run.find(f"{_W}rPr/{_W}rFonts")
    return fonts is not None and bool(MONOSPACE.search(fonts.get(f"{_W}ascii", "")))


def _text(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter(f"{_W}t"))
