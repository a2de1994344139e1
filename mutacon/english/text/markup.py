"""Takes out of a paragraph what a reader would not read aloud."""

import html
import re
from html.entities import html5

from mutacon.english.text.prose import Change, Prose
from mutacon.english.text.words import FUNCTION_WORDS, word_set
from mutacon.records import Extent

_BULLET = r"[-–*+•◦▪▫■□●○‣⁃·►▶➢✓✔☐☑\uf000-\uf0ff]"
_LABEL = r"(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
_SMALL_WORDS = "|".join(sorted(map(str.title, FUNCTION_WORDS - {"may", "will", "i"})))
_MARKER = re.compile(
    r"\A\s*(?:[•◦▪●]\s*|[*†‡]{1,2}(?=[A-Z][a-z]* [^*]*\Z)"
    rf"|(?:{_BULLET}|>+|#{{1,6}}|\[[ xX]\]|\[\d{{1,3}}\]|\(?{_LABEL}\)"
    r"|\d{1,2}\.|(?:\d{1,3}\.)+(?=\s+\W?[A-Z(])|(?:[a-z]|[ivx]{2,4})\.(?=\s+\W?[A-Z])"
    # "J. Smith left" and "3.5 Million people left" start with no marker.
    rf"|(?:\d{{1,2}}(?:\.\d{{1,2}})+|(?:[A-Z]|[IVX]{{2,4}})\.)(?=\s+(?:{_SMALL_WORDS})\s)"
    r")\s+)+(?=\W*\w)"
)
_SECTION_NUMBER = re.compile(
    r"\A[1-9]\d?(?:(?:\.\d{1,2}){2,}\s+|\.\d{1,2}\s+(?=\W?[A-Z][a-z])(?![BM]illion|Per ?cent))"
)
_NUMBERS = r"\d{1,3}(?:\s?[,;–—-]\s?\d{1,3})*"
_NOTE = (
    rf"\[(?:{_NUMBERS}(?:, pp?\. ?[\d–-]+)?|\^[\w-]{{1,30}}|(?:note|nb?) \d+|edit"
    r"|[a-z ]{1,30}(?:needed|verification|\?)|RFC ?\d{3,4}|[A-Z][A-Za-z]{2}\+?\d\d[a-z]?)\]"
)
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_SEASONS = (
    "January|February|March|April|May|June|July|August|September|October|November|December"
    "|Spring|Summer|Autumn|Fall|Winter"
)
_NAME = rf"(?!(?:{_SEASONS}), )[A-ZÀ-Ž][\w'’-]+"
_AUTHORS = rf"(?:(?:van|von|de|der) )*{_NAME}(?:,? (?:and |& )?{_NAME}){{0,5}}"
_WORK = rf"{_AUTHORS}(?: et al\.?,?|,) {_YEAR}(?:[,;] ?(?:{_YEAR}|[a-z]\b))*(?:, pp?\. ?[\d–-]+)?"
_NOT_AFTER = "".join(
    rf"(?<!\b{word})"
    for word in sorted(
        word_set(
            "in of by see See from with than for per like unlike Unlike following and the "
            "range interval array list index"
        )
    )
)
_FOOTNOTE = re.compile(
    # Not "as in [3]", where the sentence needs the mark, nor "a[3]" or "the range [0, 1]".
    rf"(?:(?<=[^\W\d_]{{3}})|(?<=[\d.,;:!?\"”’)%A-Z]))(?=\s?\[){_NOT_AFTER}"
    rf"(?:\s?(?!\[0){_NOTE}(?:[,–](?=\s?\[))?|\[[a-z]\])+(?![\w(])"
    r"|(?:(?<=[^\W\d_]{4})|(?<=[.,;:!?\"”)]))(?:[⁰¹²³⁴-⁹]+|[†‡])(?!\w)"
    r"|(?<=[a-z]{3}[.!?])(?:\d{1,2}|\*{1,2})(?=\s+[A-Z]|\s*\Z)"
)
_CITATION = re.compile(rf"\s[(\[](?:(?:see|e\.g\.|cf\.),? )*{_WORK}(?:; {_WORK})*[)\]]")
_SPACE = re.compile(r"\A\s+|\s+\Z|\s{2,}|[^\S ]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]+")

_TYPED_SIGN = re.compile(r"[`*_\[<&~]")
_BACKTICKS = re.compile(r"(?<![`\w])(`{1,2})(?=[^`\s])[^`]{1,300}(?<=\S)(\1)(?!`)")
# Each group is markup, and what lies between the groups stays.
_TYPED_MARKUP = (
    re.compile(r"(!\[[^\[\]]{0,300}\]\([^\s()]{1,2000}\) ?)"),
    re.compile(r'(\[)[^\[\]]{1,300}(\]\((?:[^\s()]|\([^\s()]*\)){1,2000}(?: "[^"]*")?\))'),
    re.compile(r"(?<![\w*])(\*{1,3})(?=[^\s*.,)/])[^*]{1,500}(?<=[^\s(/])(\1)(?![\w*])"),
    re.compile(r"(?<![\w/])(_|~~)(?=[^\W_])[^_~]{1,500}(?<=\S)(\1)(?!\w)"),
    re.compile(r"(?<![\w/])(__)(?=[^\W_]+ )[^_]{1,500}(?<=\S)(__)(?!\w)"),
    re.compile(r"(\A<(?:p|li|td|div|h\d)>\s*|\s*</(?:p|li|td|div|h\d)>\Z|\s*<br ?/?>\Z)"),
)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")


def without_marks(prose: Prose) -> Prose:
    """Without a list marker, footnote marks and citations in brackets."""
    return prose.sub(_MARKER, "").sub(_FOOTNOTE, "").sub(_CITATION, "")


def without_section_number(prose: Prose) -> Prose:
    """For documents. In plain text, "2.1" more often starts a sentence as a figure."""
    return prose.sub(_SECTION_NUMBER, "")


def after_marker(text: str, sentence: Extent) -> Extent:
    """The sentence without the "(2)" or "b." of a list that runs on within its paragraph."""
    marker = _MARKER.match(text[sentence.start : sentence.end])
    return Extent(sentence.start + marker.end(), sentence.end) if marker else sentence


def evenly_spaced(prose: Prose) -> Prose:
    """As a page shows it: one plain space between words, and no invisible character."""
    return prose.sub(_INVISIBLE, "").sub(_SPACE, _one_space)


def without_typed_markup(prose: Prose) -> Prose:
    """Plain text without the Markdown and HTML that it picked up. A lone * or _ is text."""
    if not _TYPED_SIGN.search(prose.text):
        return prose
    ticks = list(_BACKTICKS.finditer(prose.text))
    prose = Prose(prose.text, tuple(Extent(m.end(1), m.start(2)) for m in ticks), prose.breaks)
    prose = prose.changed(change for match in ticks for change in _groups_removed(match))
    for pattern in _TYPED_MARKUP:
        matches = pattern.finditer(prose.masked)
        prose = prose.changed(change for match in matches for change in _groups_removed(match))
    return prose.sub(_ENTITY, _character)


def _groups_removed(match: re.Match[str]) -> list[Change]:
    return [(*match.span(group), "") for group in range(1, match.re.groups + 1)]


def _one_space(match: re.Match[str]) -> str:
    return " " if match.start() > 0 and match.end() < len(match.string) else ""


def _character(entity: re.Match[str]) -> str:
    if entity[1][0] != "#" and entity[1] not in html5:
        return entity[0]  # "R&D; then"
    return html.unescape(f"&{entity[1]}").replace("\xa0", " ")
