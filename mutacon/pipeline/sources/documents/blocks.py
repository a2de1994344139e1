"""What every reader makes of a document: paragraphs, and the parts that it leaves out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from mutacon.english.text.markup import evenly_spaced
from mutacon.english.text.prose import Prose
from mutacon.english.text.words import DANGLING
from mutacon.records import Extent

Reason = Literal[
    "front_matter",
    "heading",
    "code_block",
    "formula",
    "table",
    "outside_table",
    "caption",
    "navigation",
    "header_footer",
    "page_number",
    "footnote",
    "references",
    "hidden",
    "directive",
    "no_text",
]
# These say nothing against a document, unlike the reasons for which a sentence is dropped.
LEFT_OUT: tuple[str, ...] = get_args(Reason)

REFERENCE_HEADING = re.compile(
    r"([\dA-Z]{1,4}[.\d]*\s+)?((notes|references) and (references|\w*notes)|references?( list)?"
    r"|(select(ed)? )?bibliography|(works|literature|references) cited|citations|sources"
    r"|further reading|external links|see also|(foot|end)notes)[:.]?",
    re.IGNORECASE,
)
CAPTION = re.compile(
    r"(?i:fig(ure|\.)|table|listing|exhibit|chart) [A-Z]?\d+([.-]\d+)?"
    r"([.:|](?!\d)| [–—|-]| (?=[A-Z]))"
)
MONOSPACE = re.compile(
    r"(?i)mono(?!type)|courier|consol|menlo|monaco|typewriter|code|cmtt|sftt|NimbusMon"
)
_CITES = re.compile(
    r"\A\[?\d+[\].] |[(,.;] ?(1[5-9]|20)\d\d[a-z]?[).,;:]|https?://|\bdoi\b|et al\."
)
_FINISHED = re.compile(r"""[.!?…]["”’')\]]*\Z""")
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


@dataclass(frozen=True, slots=True)
class Block:
    prose: Prose
    reason: Reason | None = None  # why it is left out
    line: int | None = None
    page: int | None = None
    is_item: bool = False  # of a list
    heading: str = ""  # the nearest one above


def in_sections(blocks: Iterable[Block]) -> Iterator[Block]:
    """Gives each block its heading, and leaves out the lists of references."""
    heading = ""
    is_references: bool | None = False
    for block in blocks:
        text = block.prose.text
        if block.reason in (None, "heading") and REFERENCE_HEADING.fullmatch(text):
            block, is_references = replace(block, reason="heading"), None
        elif block.reason == "heading":
            is_references = False
        elif block.reason is None and CAPTION.match(text):
            block = replace(block, reason="caption")
        elif block.reason is None:
            # A manual's section on references is prose, so the first entry decides.
            if is_references is None:
                is_references = block.is_item or bool(_CITES.search(text))
            if is_references:
                block = replace(block, reason="references")
        heading = text if block.reason == "heading" else heading
        yield replace(block, heading=heading)


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text[-6:]))


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence surely goes on across a break."""
    last = before[-30:].rpartition(" ")[2]
    return not is_finished(before) and (after[:1].islower() or last in DANGLING or last[-1:] == ",")


def raised(text: str, before: str) -> str:
    """Superscript as text: an exponent, the "th" of "5th", or nothing for a footnote's mark."""
    if text in ("st", "nd", "rd", "th", "®", "™", "TM"):
        return text.replace("TM", "™")
    is_mark = re.fullmatch(r"[\d\s,–*†‡§-]+|\d*/|[a-z]|\[.*\]", text)
    follows_base = re.search(r"(\d|(?<![^\W\d_])[a-z]?[^\W\d_]|(?<!\w)mol)\Z", before[-5:])
    if is_mark and (not follows_base or re.search(r"[,*†‡§\[/]", text)):
        return ""
    if re.search(r"(?<!\d)(1[5-9]|20)\d\d\Z", before[-5:]):
        return ""  # a year has no exponent
    if re.fullmatch(r"[\d+−-]*", text):
        return text.translate(_SUPERSCRIPTS)
    return f"^{text}" if text.isalnum() else f"^({text})"


@dataclass
class Draft:
    """A paragraph that a reader is putting together."""

    text: str = ""
    code: list[Extent] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)

    def add(self, text: str, *, is_code: bool = False) -> None:
        """A line feed in it counts as a line of the file."""
        start, text = len(self.text), unicodedata.normalize("NFC", text)
        self.breaks += [start + feed.end() for feed in re.finditer("\n", text)]
        # Python extends a string in place only if nothing else refers to it.
        whole, self.text = self.text, ""
        whole += text.replace("\n", " ")
        self.text = whole
        if is_code and text.strip():
            left = len(self.text) - len(text.lstrip())
            if self.code and self.code[-1].end == left:
                left = self.code.pop().start
            self.code.append(Extent(left, start + len(text.rstrip())))

    def take_back(self, characters: int) -> None:
        self.text = self.text[: len(self.text) - characters]
        while self.code and self.code[-1].end > len(self.text):
            start, _ = self.code.pop()
            self.code += [Extent(start, len(self.text))] if start < len(self.text) else []

    def take_back_space(self) -> None:
        self.take_back(len(self.text) - len(self.text.rstrip()))

    def add_formula(self, tex: str) -> None:
        """A plain one reads as code. Any other keeps its dollars, and so loses its sentence."""
        tex = tex.strip()
        is_plain = not re.search(r"[\\{^]", tex)
        self.add(tex if is_plain else f"${tex}$", is_code=is_plain)

    def finished(self) -> Prose:
        return evenly_spaced(Prose(self.text, tuple(self.code), tuple(self.breaks)))
