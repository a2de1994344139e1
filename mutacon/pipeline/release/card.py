"""The dataset card."""

import re
from collections.abc import Mapping
from importlib.resources import files
from itertools import islice
from typing import Any

import yaml
from jinja2 import Environment, StrictUndefined

from mutacon.pipeline.release.folder import Release
from mutacon.pipeline.release.funnel import funnel_table

_EXAMPLES = 4
_ROWS_SEARCHED_FOR_EXAMPLES = 500
# The hub refuses a card whose licence it does not know; any other is declared as `other`.
_HUB_LICENCE = re.compile(
    r"unknown|other|mit|apache-2\.0|bsd-[23]-clause|[al]?gpl-3\.0|gfdl|unlicense|odc-by|odbl|pddl"
    r"|cc0-1\.0|cc-by(-sa)?-[34]\.0|cc-by-nc(-sa|-nd)?-[34]\.0|cc-by-nd-4\.0|cdla-\w+-1\.0"
)
_MARKUP = re.compile(r"[\\`*\[\]<>|#~&$!{}]|(?<![^\W_])_|_(?![^\W_])")


def render_card(release: Release, metrics: Mapping[str, Any]) -> str:
    # Every value is escaped unless it is ours, so users' text cannot become markup.
    environment = Environment(
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    template = files(__package__).joinpath("card.md.jinja").read_text(encoding="utf-8")
    header, funnel = funnel_table(metrics)
    body = environment.from_string(template).render(
        **release.manifest,
        metrics=metrics,
        funnel_header=header,
        funnel=funnel,
        examples=_examples(release),
    )
    return f"---\n{yaml.safe_dump(_metadata(release), sort_keys=False)}---\n\n{body}"


def _metadata(release: Release) -> dict[str, Any]:
    manifest = release.manifest
    licence = "-".join(manifest["source"]["licence"].lower().split())
    return {
        "pretty_name": manifest["config"]["release"]["name"],
        "language": ["en"],
        "license": licence if _HUB_LICENCE.fullmatch(licence) else "other",
        "task_categories": ["text-classification"],
        "task_ids": ["natural-language-inference"],
        "tags": ["mutacon", "contradiction", "minimal-pairs", "synthetic"],
        "configs": [
            {
                "config_name": config,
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


def _as_text(value: object) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
