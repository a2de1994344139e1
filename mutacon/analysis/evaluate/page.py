"""The HTML report on the models that answered one set of pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from mutacon.analysis.evaluate.job import Result
from mutacon.analysis.evaluate.notes import model_notes
from mutacon.analysis.evaluate.predictions import Outcome
from mutacon.analysis.evaluate.standings import Standings
from mutacon.analysis.report.content import Content, Evaluation
from mutacon.analysis.report.groups import tested_groups
from mutacon.analysis.report.page import write_page
from mutacon.analysis.report.run import release_content, release_facts

_STATUSES = {"default": "released", "disputed": "disputed", "balanced": "balanced"}


def write_report(path: Path, standings: Standings) -> None:
    results, settings = standings.results, standings.results[0].trial.settings
    content = _about_claims(results) if standings.verdict else _about_mutants(results)
    evaluation = Evaluation(
        models={result.name: result.metrics for result in results},
        tables=standings.tables(),
        notes=standings.notes,
        verdict=standings.verdict,
        cautions=list(model_notes(results[0])),
    )
    content = replace(content, title="Evaluation report", evaluation=evaluation)
    write_page(path, content, settings.report, settings.seed)


def _about_claims(results: Sequence[Result]) -> Content:
    benchmark, settings = results[0].benchmark, results[0].trial.settings
    rows = [(outcomes[0].example, outcomes) for outcomes in _by_row(results)]
    groups = tested_groups(
        [(example, _answers(outcomes)) for example, outcomes in rows],
        benchmark.release,
        settings.report.table_rows,
        settings.seed,
    )
    facts = release_facts(benchmark.release) if benchmark.release else {"File": benchmark.path.name}
    return Content("", facts=facts, groups=groups)


def _answers(outcomes: Sequence[Outcome]) -> list[tuple[str, bool]]:
    return [(_said(outcome), not outcome.correct) for outcome in outcomes]


def _said(outcome: Outcome) -> str:
    prediction = outcome.prediction
    if not prediction.answered:
        return prediction.label.replace("_", " ")
    score = "" if prediction.score is None else f" ({prediction.score:.3g})"
    return ("passed" if outcome.supported else "flagged") + score


def _about_mutants(results: Sequence[Result]) -> Content:
    benchmark = results[0].benchmark
    tested = {
        status: pa.Table.from_pylist(list(_pairs(results, config)))
        for config, status in _STATUSES.items()
    }
    if benchmark.release:
        content = release_content(benchmark.release)
        return replace(content, pairs={**content.pairs, **tested})
    return Content(
        "",
        threshold=results[0].trial.settings.file_threshold,
        scored=pa.concat_tables(table for table in tested.values() if len(table)),
        pairs=tested,
        facts={"File": benchmark.path.name},
    )


def _pairs(results: Sequence[Result], config: str) -> Iterator[dict[str, Any]]:
    for outcomes in _by_row(results):
        if (example := outcomes[0].example).config == config:
            yield {
                "id": example.id,
                "text": example.premise,
                "mutant": example.hypothesis,
                "strategy": example.kind,
                "contradiction_score": example.contradiction_score,
                "label": example.label if config == "balanced" else "",
                "answers": [outcome.prediction.label for outcome in outcomes],
                "wrong": [outcome.correct is False for outcome in outcomes],
                "missed": any(outcome.correct is False for outcome in outcomes),
            }


def _by_row(results: Sequence[Result]) -> Iterator[tuple[Outcome, ...]]:
    return zip(*(result.outcomes for result in results), strict=True)
