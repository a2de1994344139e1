"""The dataset card."""

import re
from collections.abc import Mapping
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, StrictUndefined

from mutacon.core.config.table import default_options
from mutacon.core.tables.decoding import TextFile
from mutacon.pipeline.release.folder import CLAIM_CONFIGS, Release
from mutacon.pipeline.release.funnel import funnel_table, kinds_table
from mutacon.pipeline.release.licence import licence_metadata
from mutacon.records import LABELS

_EXAMPLES = 4
_ROWS_SEARCHED_FOR_EXAMPLES = 600
# What 0.1.0 wrote into projects as the default of `source.name`, though nobody had said so.
_NEUTRAL_NAMES = {"the author's own text": "a local file"}
_MARKUP = re.compile(r"[\\`*\[\]<>|#~&$!{}]|(?<![^\W_])_|_(?![^\W_])")


class _Verbatim(str):
    """Markdown that is meant as such."""


def render_card(release: Release, metrics: Mapping[str, Any], notes: Path | None) -> str:
    # Every other value is escaped, so the source's text cannot become markup.
    environment = Environment(
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["verbatim"] = _Verbatim
    template = files(__package__).joinpath("card.md.jinja").read_text(encoding="utf-8")
    name, group = release.manifest["source"]["name"], _example_group(release)
    tables = [funnel_table(metrics)] if metrics["by_strategy"] else []
    body = environment.from_string(template).render(
        **release.manifest,
        metrics=metrics,
        source_name=_NEUTRAL_NAMES.get(name, name),
        tables=[*tables, kinds_table(metrics)] if group else tables,
        examples=_examples(release),
        group=group,
        notes=notes and _Verbatim(_read_notes(notes)),
    )
    return f"---\n{yaml.safe_dump(_metadata(release), sort_keys=False)}---\n\n{body}"


def _metadata(release: Release) -> dict[str, Any]:
    manifest = release.manifest
    first = next(iter(manifest["data"]))
    return {
        "pretty_name": manifest["config"]["release"]["name"],
        "language": ["en"],
        **licence_metadata(manifest["source"]["licence"]),
        "task_categories": ["text-classification"],
        "task_ids": ["natural-language-inference"],
        "tags": ["mutacon", "contradiction", "minimal-pairs", "synthetic"],
        "configs": [
            {
                "config_name": config,
                **({"default": True} if config == first != "default" else {}),
                "data_files": [
                    {"split": split, "path": list(entry["files"])}
                    for split, entry in splits.items()
                ],
            }
            for config, splits in manifest["data"].items()
        ],
    }


def _examples(release: Release) -> list[dict[str, Any]]:
    """The shortest rows of a few different strategies."""
    rows = islice(release.rows("default"), _ROWS_SEARCHED_FOR_EXAMPLES)
    shortest: dict[str, dict[str, Any]] = {}
    for row in sorted(rows, key=lambda row: len(row["text"])):
        shortest.setdefault(row["strategy"], row)
    return list(shortest.values())[:_EXAMPLES]


def _example_group(release: Release) -> list[dict[str, Any]]:
    """A group with a short passage."""
    config = next(filter(release.count, CLAIM_CONFIGS), None)
    rows = list(islice(release.rows(config), _ROWS_SEARCHED_FOR_EXAMPLES)) if config else []
    groups = (rows[start : start + len(LABELS)] for start in range(0, len(rows), len(LABELS)))
    return min(groups, key=lambda group: len(group[0]["premise"]), default=[])


def _read_notes(path: Path) -> str:
    lines = TextFile(path, default_options()).lines()
    return "\n".join(line.rstrip("\r\n") for line in lines).strip()


def _as_text(value: object) -> str:
    if isinstance(value, _Verbatim):
        return value
    if isinstance(value, int):
        return f"{value:,}"
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
