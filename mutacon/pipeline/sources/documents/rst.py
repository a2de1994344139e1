"""reStructuredText, read by docutils. Sphinx's roles and directives are read without Sphinx."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

from docutils import nodes
from docutils.core import publish_doctree

from mutacon.core.config.source import FileSource
from mutacon.english.text.words import word_set
from mutacon.errors import MutaConError
from mutacon.pipeline.sources.documents.blocks import Block, Draft, Reason, raised
from mutacon.pipeline.sources.documents.limits import INLINE_MARKS, MEGABYTE, over_limit, read_text

_SETTINGS = {
    "_disable_config": True,  # a docutils.conf beside the file could turn the next two on
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "doctitle_xform": False,
}
_LEFT_OUT: dict[str, Reason] = {
    **dict.fromkeys(("title", "subtitle", "rubric", "term"), "heading"),
    **dict.fromkeys(("literal_block", "doctest_block"), "code_block"),
    **dict.fromkeys(("caption", "attribution"), "caption"),
    "docinfo": "front_matter",
    "decoration": "header_footer",
    "table": "table",
    "math_block": "formula",
    "footnote": "footnote",
    "citation": "references",
}
_UNSEEN = word_set("comment substitution_definition field_name option_group classifier image")
_NOTE_MARKS = word_set("footnote_reference citation_reference")
_ROLE = re.compile(r":([\w:+.-]+):`[~!]?(.+?)(\s*<[^<>]+>)?`", re.DOTALL)
_WORDY_ROLES = word_set("abbr dfn doc download guilabel menuselection numref ref term")
_DIRECTIVE = re.compile(r"\.\. +(?:\w+:)?([\w-]+)::.*\n((?:[ \t]+:.*\n)*)")
# Sphinx's directives whose body is prose.
_PROSE_DIRECTIVES = word_set(
    "attribute card class classmethod confval data decorator deprecated describe dropdown envvar "
    "exception function glossary macro member method module only option property seealso "
    "staticmethod tab tab-item tab-set tabs type versionadded versionchanged versionremoved"
)
_HEADER_FIELD = re.compile(r"[A-Z][\w-]*: ")


def read_rst(path: Path, settings: FileSource) -> Iterator[Block]:
    text = read_text(path, settings, INLINE_MARKS)
    _check_indentation(text, path, settings)
    # On a longer line docutils gives up, and says nothing.
    longest = max(map(len, text.split("\n")))
    if longest > settings.max_line_chars:
        raise MutaConError(
            f"{path} has a line of over {settings.max_line_chars:,} characters. "
            "Break it, or raise source.max_line_chars."
        )
    return _Reader(path, settings, max(longest + 1000, 10_000)).read(text, 0, 0)


def _check_indentation(text: str, path: Path, settings: FileSource) -> None:
    """docutils holds a copy of a line for each level that it is indented."""
    indents: list[int] = []
    copied = 0
    for line in filter(str.strip, text.split("\n")):
        indent = len(line) - len(line.lstrip())
        indents[bisect_left(indents, indent) :] = [indent]
        copied += len(line) * len(indents)
        if len(indents) > settings.max_nesting:
            raise over_limit(path, settings, "max_nesting")
        if copied > settings.max_unpacked_mb * MEGABYTE:
            raise over_limit(path, settings, "max_unpacked_mb")


class _Reader:
    def __init__(self, path: Path, settings: FileSource, line_limit: int) -> None:
        self._path = path
        self._settings = settings
        self._overrides = _SETTINGS | {"line_length_limit": line_limit}

    def read(self, text: str, above: int, depth: int) -> Iterator[Block]:
        """`above` counts the file's lines before `text`."""
        return self._blocks(publish_doctree(text, settings_overrides=self._overrides), above, depth)

    def _blocks(self, node: Any, above: int, depth: int) -> Iterator[Block]:
        if depth > self._settings.max_nesting:
            raise over_limit(self._path, self._settings, "max_nesting")
        if isinstance(node, nodes.Text) or node.tagname in _UNSEEN:
            return
        line = above + (node.get("line") or node.line or next(_lines_below(node), 1))
        classes = node.get("classes", ())
        if node.tagname == "system_message":
            yield from self._unknown(node, line, depth)
        elif reason := "navigation" if "contents" in classes else _LEFT_OUT.get(node.tagname):
            yield Block(_draft(node).finished(), reason, line)
        elif node.tagname in ("paragraph", "line"):
            lines = node.rawsource.split("\n")
            is_header = line == 1 and sum(bool(_HEADER_FIELD.match(it)) for it in lines) > 1
            is_item = node.parent.tagname == "list_item"
            reason = "front_matter" if is_header else None
            yield Block(_draft(node).finished(), reason, line, is_item=is_item)
        elif "system-messages" not in classes:
            for child in node.children:
                yield from self._blocks(child, above, depth + 1)

    def _unknown(self, message: Any, line: int, depth: int) -> Iterator[Block]:
        """What docutils could not read or may not follow comes back as the text of a message."""
        for literal in message.findall(nodes.literal_block):
            source = literal.astext() + "\n"
            directive = _DIRECTIVE.match(source)
            if directive and directive[1] in _PROSE_DIRECTIVES:
                above = line - 1 + directive[0].count("\n")
                yield from self.read(dedent(source[directive.end() :]), above, depth + 1)
            elif not message.astext().count("too short"):  # a title's underline; it is read
                is_code = directive and "code" in directive[1]
                yield Block(
                    Draft(source).finished(), "code_block" if is_code else "directive", line
                )


def _lines_below(node: Any) -> Iterator[int]:
    return (below.line for below in node.findall(nodes.Element) if below.line)


def _draft(node: Any, draft: Draft | None = None) -> Draft:
    draft = draft or Draft()
    for child in node.children:
        if isinstance(child, nodes.Text):
            draft.add(child.astext())
        elif child.tagname in _NOTE_MARKS:
            draft.take_back_space()
        elif child.tagname in ("literal", "title_reference"):
            draft.add(child.astext(), is_code=True)
        elif child.tagname == "math":
            draft.add_formula(child.astext())
        elif child.tagname == "superscript":
            draft.add(raised(child.astext(), draft.text))
        elif child.tagname == "problematic":
            _add_unresolved(child.astext(), draft)
        elif child.tagname != "system_message":
            _draft(child, draft).add("" if isinstance(child, nodes.Inline) else " ")
    return draft


def _add_unresolved(source: str, draft: Draft) -> None:
    """A role that only Sphinx knows, or a link whose target is in another file."""
    if role := _ROLE.fullmatch(source):
        text = role[2].rpartition(".")[2] if "`~" in source else role[2]
        draft.add(text, is_code=role[1] not in _WORDY_ROLES and not role[3])
    elif re.fullmatch(r"\[.+\]_", source):
        draft.take_back_space()
    elif source.startswith("|") and len(source) > 2:
        draft.add(f"{{{{{source.strip('|_')}}}}}")  # its value is unknown, like a template's
    else:
        draft.add(source.rstrip("_").strip("`") or source)
