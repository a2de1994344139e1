"""Markdown, read by markdown-it-py as GitHub and the common site generators write it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from mutacon.core.config.source import FileSource
from mutacon.core.tables.table import Part, Record
from mutacon.pipeline.sources.documents import html_roles
from mutacon.pipeline.sources.documents.blocks import Block, Reason
from mutacon.pipeline.sources.documents.html import LINE, REASON, html_blocks
from mutacon.pipeline.sources.documents.limits import INLINE_MARKS, over_limit, read_text

_LEFT_OUT: dict[str, Reason] = {
    "front_matter": "front_matter",
    "stray_row": "table",
    "fence": "code_block",
    "code_block": "code_block",
    "math_block": "formula",
    "math_block_label": "formula",
}
# What site generators add to Markdown, and what it becomes. No line is added or taken away.
_DIALECTS = (
    (r"\A\+\+\+\n((?:.*\n)*?)\+\+\+$", r"---\n\1---"),  # TOML front matter
    (r"(?<=\]\()\{[{%][^\n{}]{1,200}[%}]\}", "x"),  # a template as a link's address
    (r"^ {0,3}(:{3,}.*|\{[{%][^\n{}]*(\{[^\n{}]*\}[^\n{}]*)*[%}]\} *|\{:[^\n{}]*\} *)$", "<!---->"),
    (r"^([> ]*> *)\[![A-Za-z]+\]", r"\1"),  # the label of an alert
    (r"(?<=[)\]])\{[:.#][^\n{}]{0,200}\}|(?<= )\{#[\w-]+\}$", ""),  # attributes
    (r"(?<![`\[!])\[\[(?:[^\n|\[\]]{1,200}\|)?([A-Za-z][^\n|\[\]]{0,200})\]\](?![`(])", r"\1"),
)
_TAG = re.compile(r"<([A-Za-z][\w-]*)[^<>]*(?<!/)>")
_KNOWN_TAGS = html_roles.BLOCKS | html_roles.INLINE | html_roles.UNSEEN


def read_markdown(path: Path, settings: FileSource) -> Iterator[Block]:
    parser, notes = _parser(settings.max_nesting, settings.wrapped is False), dict[str, Any]()
    tokens = _tokens(parser, notes, path, settings)
    html = parser.renderer.render(list(_prepared(tokens)), parser.options, notes)
    return html_blocks(html, path, settings)


def read_markdown_tables(path: Path, settings: FileSource) -> list[Part]:
    """Each table of the file, with its cells as they were typed."""
    tables: list[list[Record]] = []
    tokens = _tokens(_parser(settings.max_nesting, False), {}, path, settings)
    for token, following in pairwise(tokens):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open" and token.map:
            tables[-1].append((token.map[0] + 1, []))
        elif token.type in ("th_open", "td_open"):
            tables[-1][-1][1].append(following.content)
    return [
        Part(str(path), [name.strip("*_` ") for name in header], rows.__iter__)
        for (_, header), *rows in tables
    ]


def _tokens(
    parser: MarkdownIt, notes: dict[str, Any], path: Path, settings: FileSource
) -> list[Token]:
    text = read_text(path, settings, INLINE_MARKS)
    for pattern, plain in _DIALECTS:
        text = re.sub(pattern, plain, text, flags=re.MULTILINE)
    tokens = parser.parse(text, notes)
    # Past its limit the parser drops the text without a word.
    if any(token.level >= settings.max_nesting - 1 for token in tokens):
        raise over_limit(path, settings, "max_nesting")
    return tokens


def _table_edge(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """Markdown takes prose right below a table for a row, and a broken table for prose."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
    if state.parentType == "table" and silent:
        return "|" not in text
    is_row = len(text) > 2 and text[0] == text[-1] == "|"
    if is_row and not silent:
        row = state.push("stray_row", "", 0)
        row.content, row.map, state.line = text, [line, line + 1], line + 1
    return is_row


@cache
def _parser(max_nesting: int, is_line_a_paragraph: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": max_nesting})
    parser.enable(["table", "strikethrough"])
    parser.block.ruler.after("table", "edge", _table_edge, {"alt": ["paragraph", "blockquote"]})
    parser.use(front_matter_plugin).use(footnote_plugin).use(deflist_plugin).use(admon_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # none is followed
    parser.add_render_rule("footnote_ref", lambda *_: "")
    for name in ("math_inline", "math_inline_double"):
        parser.add_render_rule(
            name, lambda _, all_, i, *__: f"<math>{escape(all_[i].content)}</math>"
        )
    if is_line_a_paragraph:
        parser.add_render_rule("softbreak", lambda *_: "<br><br>\n")
    return parser


def _prepared(tokens: Sequence[Token]) -> Iterator[Token]:
    """Each block says its line, and whether it is left out."""
    for token in tokens:
        line = token.map[0] + 1 if token.map else ""
        if reason := _LEFT_OUT.get(token.type):
            yield _html(f'<p {LINE}="{line}" {REASON}="{reason}">{escape(token.content)}</p>')
            continue
        if token.type == "html_block":
            yield _html(f'<hr {LINE}="{line}">')
        elif token.type == "inline":
            _show_placeholders(token.children or [])
        elif token.map and token.nesting == 1:
            token.hidden = False  # or the paragraph of a list item has no line
            token.attrSet(LINE, line)
        yield token


def _show_placeholders(tokens: Sequence[Token]) -> None:
    """In "Type <name> here" the tag is a word of the sentence."""
    closed = {token.content.lower() for token in tokens if token.type == "html_inline"}
    for token in tokens:
        tag = _TAG.fullmatch(token.content) if token.type == "html_inline" else None
        if tag and (name := tag[1].lower()) not in _KNOWN_TAGS and f"</{name}>" not in closed:
            token.content = f"<code>{escape(token.content)}</code>"


def _html(content: str) -> Token:
    return Token("html_block", "", 0, content=content)
