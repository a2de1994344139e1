"""Markdown, read by markdown-it-py as GitHub and the common site generators write it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from mutacon.core.config.source import FileSource
from mutacon.pipeline.sources.documents import html_roles
from mutacon.pipeline.sources.documents.blocks import Block, Reason
from mutacon.pipeline.sources.documents.html import LINE, REASON, html_blocks
from mutacon.pipeline.sources.documents.limits import over_limit, read_text

_LEFT_OUT: dict[str, Reason] = {
    "front_matter": "front_matter",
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
    text = read_text(path, settings).lstrip(" ")
    for pattern, plain in _DIALECTS:
        text = re.sub(pattern, plain, text, flags=re.MULTILINE)
    parser = _parser(settings.max_nesting, settings.wrapped is False)
    notes: dict[str, Any] = {}
    tokens = parser.parse(text, notes)
    if any(token.level >= settings.max_nesting - 1 for token in tokens):
        raise over_limit(path, settings, "max_nesting")
    html = parser.renderer.render(list(_prepared(tokens)), parser.options, notes)
    return html_blocks(html, path, settings)


@cache
def _parser(max_nesting: int, is_line_a_paragraph: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": max_nesting})
    parser.enable(["table", "strikethrough"])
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
