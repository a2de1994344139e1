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
from mutacon.pipeline.sources.documents.blocks import Block, Draft
from mutacon.pipeline.sources.documents.docx_styles import STYLE_MAP, Styles, W, text_of
from mutacon.pipeline.sources.documents.html import html_blocks
from mutacon.pipeline.sources.documents.html_roles import Element
from mutacon.pipeline.sources.documents.limits import MEGABYTE, over_limit, read_bytes

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_MARGIN_PART = re.compile(r"word/(header|footer)\d*\.xml")


def read_docx(path: Path, settings: FileSource) -> Iterator[Block]:
    """A Word file has neither lines nor pages, so a paragraph's number stands for its line."""
    parts = dict(_parts(path, settings))
    styles = Styles(parts.get("word/styles.xml"))
    package = io.BytesIO()
    with ZipFile(package, "w") as plain:
        for name, part in parts.items():
            if _MARGIN_PART.fullmatch(name) and (text := text_of(part)).strip():
                yield Block(Draft(text).finished(), "header_footer")
            yield from _simplify(part)
            styles.mark(part)
            plain.writestr(name, etree.tostring(part))
    html = mammoth.convert_to_html(
        package,
        style_map=STYLE_MAP,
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
    etree.strip_tags(part, f"{W}fldSimple", f"{_MATH}oMathPara")
    for formula in list(part.iter(f"{_MATH}oMath")):
        text = "".join(formula.itertext(f"{_MATH}t"))
        is_plain = all(child.tag == f"{_MATH}r" for child in formula)
        formula.clear(keep_tail=True)
        formula.tag = f"{W}r"
        etree.SubElement(formula, f"{W}t").text = text if is_plain else f"${{{text}}}$"
    for run in list(part.iter(f"{W}r")):
        hidden = run.find(f"{W}rPr/{W}vanish")
        if hidden is not None and hidden.get(f"{W}val") not in ("0", "false", "off"):
            if text_of(run).strip():
                yield Block(Draft(text_of(run)).finished(), "hidden")
            etree.strip_elements(run, f"{W}t")
