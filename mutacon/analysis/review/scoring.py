"""Turns filled sheets into validity figures, agreement, and a list of the wrong rows."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from mutacon.analysis.review.answer_key import AnswerKey, find_answer_key
from mutacon.analysis.review.settings import ReviewSettings
from mutacon.core.files import write_json
from mutacon.core.stats import Estimate, cohen_kappa, wilson_interval
from mutacon.core.tables.sheets import write_sheet
from mutacon.pipeline.release.review_sheet import (
    WRONG_ROWS,
    FilledSheet,
    Judgement,
    read_filled_sheets,
    require_labels,
)

# Each takes a judgement and the label that the dataset claims.
MEASURES: dict[str, Callable[[Judgement, str], bool]] = {
    "valid": Judgement.is_valid,
    "wellformed": lambda judged, _: judged.wellformed == "yes",
    "right_label": lambda judged, label: judged.relation == label,
}


def score_sheets(settings: ReviewSettings) -> dict[str, Any]:
    """A row passes a measure only if everyone who labelled it says so."""
    folder = settings.output_dir / "review"
    paths = settings.filled if isinstance(settings.filled, list) else [settings.filled]
    sheets = read_filled_sheets(filter(None, paths), settings.table)
    require_labels(sheets)
    key = find_answer_key(sheets, settings.key, folder)
    on_decoys = [
        judged.relation == key.decoys[row]
        for sheet in sheets
        for row, judged in sheet.judgements.items()
        if row in key.decoys
    ]
    sheets = [_under_test(sheet, key) for sheet in sheets]
    require_labels(sheets)
    judgements: dict[str, list[Judgement]] = defaultdict(list)
    for sheet in sheets:
        for row, judged in sheet.judgements.items():
            judgements[row].append(judged)

    metrics: dict[str, Any] = {
        "config": key.config,
        "labelled": len(judgements),
        "unlabelled": len(key.rows) - len(judgements),
        "raw": {},
        "weighted": {},
        "by_strategy": defaultdict(dict),
        "by_label": defaultdict(dict),
        "decoys_recognised": _share(on_decoys) if on_decoys else None,
    }
    for name, measure in MEASURES.items():
        passes: dict[str, list[bool]] = defaultdict(list)
        by_label: dict[str, list[bool]] = defaultdict(list)
        for row, opinions in judgements.items():
            answer = key.rows[row]
            passed = all(measure(it, answer.label) for it in opinions)
            passes[answer.strategy].append(passed)
            by_label[answer.label].append(passed)
        for label in sorted(by_label):
            metrics["by_label"][label][name] = _share(by_label[label])
        metrics["raw"][name] = _share([hit for hits in passes.values() for hit in hits])
        metrics["weighted"][name] = _weighted_share(passes, key.population)
        for strategy in sorted(passes):
            metrics["by_strategy"][strategy][name] = _share(passes[strategy])
    for strategy, figures in metrics["by_strategy"].items():
        figures["share"] = round(key.population[strategy] / sum(key.population.values()), 4)
    metrics["strategies_without_labels"] = sorted(key.population.keys() - metrics["by_strategy"])
    metrics["valid_by_labeller"] = {
        str(sheet.path): _share([it.is_valid(key.rows[row].label) for row, it in labels.items()])
        for sheet in sheets
        if (labels := sheet.judgements)
    }
    metrics["agreement"] = [
        _agreement(first, second, key)
        for first, second in combinations(sheets, 2)
        if first.judgements.keys() & second.judgements.keys()
    ]
    wrong = _wrong_rows(judgements, key)
    metrics["judged_wrong"] = len(wrong)
    columns = ("strategy", "a", "b", "label", "judged_wellformed", "judged_relation", "key")
    write_sheet(folder / WRONG_ROWS, columns, wrong)
    write_json(folder / "metrics.json", metrics)
    return metrics


def _under_test(sheet: FilledSheet, key: AnswerKey) -> FilledSheet:
    kept = {row: judged for row, judged in sheet.judgements.items() if row in key.rows}
    return replace(sheet, judgements=kept)


def _share(hits: Sequence[bool]) -> dict[str, float]:
    interval = wilson_interval(sum(hits), len(hits))
    return Estimate(sum(hits) / len(hits), *interval, len(hits)).as_dict()


def _weighted_share(
    passes: Mapping[str, Sequence[bool]], population: Mapping[str, int]
) -> dict[str, float]:
    """The estimate for all rows of the labelled strategies, with Kish's effective sample size."""
    total = sum(population[name] for name in passes)
    weighted = [(population[name] / total, hits) for name, hits in passes.items()]
    value = min(1.0, sum(weight * sum(hits) / len(hits) for weight, hits in weighted))
    effective = max(1, round(1 / sum(weight**2 / len(hits) for weight, hits in weighted)))
    interval = wilson_interval(value * effective, effective)
    return Estimate(value, *interval, sum(map(len, passes.values()))).as_dict()


def _agreement(first: FilledSheet, second: FilledSheet, key: AnswerKey) -> dict[str, Any]:
    shared = sorted(first.judgements.keys() & second.judgements.keys())
    result: dict[str, Any] = {"sheets": [str(first.path), str(second.path)], "rows": len(shared)}
    readings: dict[str, Callable[[Judgement, str], object]] = {
        "valid": Judgement.is_valid,
        "wellformed": lambda judged, _: judged.wellformed,
        "relation": lambda judged, _: judged.relation,
    }
    for name, read in readings.items():
        a, b = (
            [str(read(sheet.judgements[row], key.rows[row].label)) for row in shared]
            for sheet in (first, second)
        )
        kappa = cohen_kappa(a, b)
        result[name] = {
            "agreed": round(sum(map(str.__eq__, a, b)) / len(shared), 4),
            "kappa": None if kappa is None else round(kappa, 4),
        }
    return result


def _wrong_rows(
    judgements: Mapping[str, Sequence[Judgement]], key: AnswerKey
) -> list[dict[str, str]]:
    wrong = [
        {
            **key.rows[row].model_dump(),
            "a": opinions[0].a,
            "b": opinions[0].b,
            "judged_wellformed": " / ".join(judged.wellformed for judged in opinions),
            "judged_relation": " / ".join(judged.relation for judged in opinions),
            "key": row,
        }
        for row, opinions in judgements.items()
        if not all(judged.is_valid(key.rows[row].label) for judged in opinions)
    ]
    return sorted(wrong, key=lambda row: (row["strategy"], row["key"]))
