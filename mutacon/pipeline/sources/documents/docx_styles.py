"""What the styles of a Word file mean, by their names, their fonts and what they are based on."""

import re
from collections.abc import Iterator

from lxml import etree

from mutacon.pipeline.sources.documents.blocks import MONOSPACE
from mutacon.pipeline.sources.documents.html_roles import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A style that is set in place of the file's own, the names that it stands for, and its HTML.
_PARAGRAPHS = {
    "Contents": (r"\A(toc|contents|index) ?\d|table of figures", "nav"),
    "Caption": (r"caption", "figcaption"),
    "References": (r"bibliograph|\Areferences?\Z", "div.references"),
    "Heading": (r"\Ahead(ing)? ?\w?\Z|title\Z|heading\Z|chapter ?number", "h2"),
    "Code": (r"\Acode|code\Z|preformatted|verbatim", "pre"),
}
STYLE_MAP = "\n".join(
    [f"p.MutaCon{role} => {html}:fresh" for role, (_, html) in _PARAGRAPHS.items()]
    + ["r.MutaConCode => code", "r.MutaConMark => sup > a"]
)
# Fonts and styles in which a letter shows as a bullet or a numbered badge.
_MARK = re.compile(r"(?i)wingdings|webdings|dingbats|annotation|callout")


class Styles:
    def __init__(self, part: Element | None) -> None:
        styles = () if part is None else part.iter(f"{W}style")
        self._by_id = {style.get(f"{W}styleId"): style for style in styles}

    def mark(self, part: Element) -> None:
        """Gives each paragraph and run that is no prose the style of `STYLE_MAP` that says so."""
        fonts = {run: self._font(run) for run in part.iter(f"{W}r")}
        typed = {run for run, font in fonts.items() if MONOSPACE.search(font)}
        plain = [run for run in fonts if run not in typed]
        # Prose that is all in Courier is no code.
        has_prose = any(text_of(run).rstrip().endswith(".") for run in plain)
        for paragraph in part.iter(f"{W}p"):
            if role := self._role(paragraph):
                _set_style(paragraph, "p", role)
        for run, font in fonts.items():
            style = _value(run.find(f"{W}rPr/{W}rStyle"))
            if _MARK.search(f"{font} {style}") and len(text_of(run)) < 4:
                _set_style(run, "r", "Mark")
            elif run in typed and has_prose:
                _set_style(run, "r", "Code")

    def _role(self, paragraph: Element) -> str | None:
        for style in self._lineage(paragraph.find(f"{W}pPr/{W}pStyle")):
            name = _value(style.find(f"{W}name")).lower()
            for role, (names, _) in _PARAGRAPHS.items():
                if re.search(names, name):
                    # Contracts number their clauses with the styles of headings.
                    is_clause = role == "Heading" and len(text_of(paragraph).split()) > 12
                    return "Clause" if is_clause else role
        return None

    def _font(self, run: Element) -> str:
        paragraph = next(run.iterancestors(f"{W}p"), run)
        own = self._lineage(run.find(f"{W}rPr/{W}rStyle"))
        for holder in (run, *own, *self._lineage(paragraph.find(f"{W}pPr/{W}pStyle"))):
            fonts = holder.find(f"{W}rPr/{W}rFonts")
            if fonts is not None and (font := fonts.get(f"{W}ascii")):
                return str(font)
        return ""

    def _lineage(self, reference: Element | None) -> Iterator[Element]:
        seen = set()
        while (name := _value(reference)) in self._by_id and name not in seen:
            seen.add(name)
            yield self._by_id[name]
            reference = self._by_id[name].find(f"{W}basedOn")


def text_of(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter(f"{W}t"))


def _value(element: Element | None) -> str:
    return "" if element is None else str(element.get(f"{W}val", ""))


def _set_style(element: Element, kind: str, role: str) -> None:
    if (properties := element.find(f"{W}{kind}Pr")) is None:
        element.insert(0, properties := etree.Element(f"{W}{kind}Pr"))
    properties.insert(0, etree.Element(f"{W}{kind}Style", {f"{W}val": f"MutaCon{role}"}))
