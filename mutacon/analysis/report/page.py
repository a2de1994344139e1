"""Renders a report's content as one HTML file."""

import base64
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mutacon.analysis.report.content import Content
from mutacon.analysis.report.highlight import highlight, word_edits
from mutacon.analysis.report.sample import Sample, sample_pairs
from mutacon.analysis.report.scores import ScoreCounts, count_scores
from mutacon.core.config.report import ReportSettings
from mutacon.core.files import write_text
from mutacon.core.ownership import SIGNATURE, check_report_path
from mutacon.records import Edit


def write_page(path: Path, content: Content, settings: ReportSettings, seed: int) -> Sample:
    """Write the page, and return the pairs that its table holds."""
    check_report_path(path)
    scores = count_scores(content.scored, content.threshold)
    sample = sample_pairs(content.pairs, settings.table_rows, seed)
    models = content.evaluation.models if content.evaluation else {}
    page = _templates().get_template("report.html.jinja")
    html = page.render(
        signature=SIGNATURE,
        content=content,
        scores=scores,
        sample=sample,
        plots=_plots(content, scores),
        data={
            "thresholds": scores.thresholds,
            "kept": list(scores.kept.values()),
            "models": list(models),
            "pairs": [_table_row(row) for row in sample.rows],
            "groups": content.groups.shown if content.groups else [],
        },
    )
    write_text(path, html)
    return sample


def _plots(content: Content, scores: ScoreCounts) -> dict[str, bytes | None]:
    """They are all about mutants, so a page about claims need not wait for matplotlib."""
    if not scores.kept:
        return {}
    from mutacon.analysis.report import charts

    models = content.evaluation.models if content.evaluation else {}
    return {
        "histograms": charts.score_histograms(scores, content.threshold),
        "heat_map": charts.heat_map(models),
        "reliability": charts.reliability(models),
    }


def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["count"] = "{:,}".format
    environment.filters["percent"] = "{:.0%}".format
    environment.filters["png"] = lambda png: (
        f"data:image/png;base64,{base64.b64encode(png).decode()}"
    )
    return environment


def _table_row(row: Mapping[str, Any]) -> dict[str, Any]:
    text, mutant = row["text"], row["mutant"]
    edits = [Edit(**edit) for edit in row.get("edits") or ()]
    before, after = highlight(text, edits)
    if ("".join(before), "".join(after)) != (text, mutant):
        # The row came without edits, or was rejected for faulty ones, or has no mutant at all.
        before, after = highlight(text, word_edits(text, mutant)) if mutant else ([text], [])
    optional = {key: row.get(key) for key in ("reason", "detail", "label", "answers", "wrong")}
    return {
        "text": before,
        "mutant": after,
        "strategy": row["strategy"],
        "status": row["status"],
        "score": row["contradiction_score"],
        **{key: value for key, value in optional.items() if value},
    }
