"""Says which elements of a page hold no prose, by their tag, role, class or id."""

import re
from typing import Any

from mutacon.english.text.words import word_set
from mutacon.pipeline.sources.documents.blocks import Reason

Element = Any  # lxml ships no types

HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
BLOCKS = HEADINGS | word_set(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form head header hgroup hr html legend li main menu nav ol p pre "
    "section summary table tbody td tfoot th thead tr ul"
)
CODE = word_set("code kbd samp tt var")
INLINE = CODE | word_set(
    "a abbr acronym b bdi bdo big br cite data del dfn em font i img input ins link mark math meta "
    "nobr picture q rp rt ruby s small source span strike strong sub sup time u wbr"
)
# A reader sees none of their text, so there is nothing to count.
UNSEEN = word_set(
    "audio canvas del embed iframe noscript object rp rt s script strike style svg template title "
    "video"
)


def _by_name(**names: str) -> dict[str, Reason]:
    return {name: reason for reason in names for name in names[reason].split()}  # type: ignore[misc]


_TAGS = _by_name(
    code_block="pre textarea xmp",
    caption="figcaption caption",
    navigation="nav menu select dialog",
    header_footer="header footer address",
)
_ROLES = _by_name(
    navigation="navigation search menu menubar toolbar tablist dialog alertdialog complementary "
    "doc-toc doc-backlink",
    header_footer="banner contentinfo doc-pageheader doc-pagefooter",
    footnote="doc-footnote doc-endnote doc-endnotes",
    references="doc-bibliography doc-biblioentry",
    page_number="doc-pagebreak",
)
# Each matches a whole class or id, or its start or end up to a hyphen or an underscore.
_NAMES: dict[Reason, str] = {
    "navigation": "nav|navbar|navigation|navbox|menu|sidebar|sphinxsidebar|breadcrumbs?|toc|pager"
    "|pagination|catlinks|hatnote|editsection|headerlink|skip|jump|noprint|share|sharing|social"
    "|related|cookies?-(?:banner|notice|bar|consent)|consent-banner|newsletter|advert(?:isement)?",
    "header_footer": "footer|printfooter|masthead|(?:site|page|global)-header|sitesub|byline",
    "references": "references|reflist|ref-list|refbegin|bibliography|csl-bib-body",
    "footnote": "footnotes?|endnotes?|footnote-definition",
    "caption": "caption|thumbcaption|caption-text",
    "table": "infobox",
    "hidden": "sr-only|visually-?hidden|screen-reader-text",
}
_NAMED = re.compile(
    "|".join(
        f"(?P<{reason}>(?:{names})(?:[-_].*)?|.*[-_](?:{names}))"
        for reason, names in _NAMES.items()
    )
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LAYOUT_CELL_CHARS = 500


def reason_by_markup(element: Element) -> Reason | None:
    """What the element says of itself in the terms of the standard."""
    if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
        return "hidden"
    if element.tag == "table" and not _is_layout(element):
        return "table"
    if element.tag == "aside" and next(element.iterancestors("main", "article"), None) is None:
        return _ROLES.get(element.get("role", ""), "navigation")
    return _ROLES.get(element.get("role", "")) or _TAGS.get(element.tag)


def reason_by_name(element: Element) -> Reason | None:
    """What its class or id suggests. A wrapper of the whole text may have such a name too."""
    names = element.get("class", "").split()
    # A section's id is made of its title, which may hold any word.
    if element.tag in ("div", "ul", "ol") and "section" not in names:
        names.append(element.get("id", ""))
    matches = (_NAMED.fullmatch(name[:80].lower()) for name in names)
    return next((match.lastgroup for match in matches if match), None)  # type: ignore[misc]


def is_note_mark(element: Element) -> bool:
    """A link to a footnote or a reference."""
    if element.tag == "sup":
        return element.find(".//a") is not None
    is_local = element.tag == "a" and "#" in element.get("href", "")
    text = "".join(element.itertext()).strip() if is_local else ""
    has_role = "noteref" in element.get("role", "") or "footnote" in element.get("class", "")
    is_raised = element.find("sup") is not None and len(text) < 5
    return is_local and (has_role or is_raised or text in ("#", "¶", "§", "↩", "↩︎", "🔗"))


def _is_layout(table: Element) -> bool:
    """Whether a table only places the page's text, as in old sites and in e-mails."""
    if table.get("role") == "presentation":
        return True
    if table.find(".//th") is not None:
        return False
    cells = table.xpath("tr/td | tbody/tr/td")
    return len(cells) == 1 or any(
        len(cell.xpath(".//p | .//br | .//h1 | .//h2")) > 2
        and sum(map(len, cell.itertext())) > _LAYOUT_CELL_CHARS
        for cell in cells
    )
