"""Whether a release ranks checkers as other people's labelled files do."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from mutacon.analysis.evaluate.figures import TITLES
from mutacon.analysis.evaluate.job import Result
from mutacon.analysis.evaluate.leaderboard import Table

FEWEST_CHECKERS = 3
_MEAN = "mean of the files"
_FIGURES = ("balanced_accuracy", "auc")

Scores = dict[str, float]


def rank_correlations(groups: Mapping[str, Sequence[Result]]) -> list[dict[str, Any]]:
    """Spearman's, between the checkers' scores on each set of a release and on each file."""
    found = []
    for figure in _FIGURES:
        scores = {title: dict(_scores(group, figure)) for title, group in groups.items()}
        files = {title: scores[title] for title in groups if not groups[title][0].benchmark.release}
        releases = [title for title in groups if title not in files]
        if len(files) > 1:
            on_all = set.intersection(*map(set, files.values()))
            files[_MEAN] = {name: fmean(each[name] for each in files.values()) for name in on_all}
        found += [
            {"release": release, "file": file, "figure": figure, **correlation}
            for release in releases
            for file in files
            if (correlation := _spearman(scores[release], files[file]))
        ]
    return found


def correlation_table(correlations: Sequence[Mapping[str, Any]]) -> Table:
    def column(each: Mapping[str, Any]) -> str:
        return f"{each['release']}, {TITLES[each['figure']].replace('B', 'b')}"

    columns = list(dict.fromkeys(map(column, correlations)))
    rows: dict[str, dict[str, str]] = {}
    for each in correlations:
        text = "-" if each["spearman"] is None else f"{each['spearman']:+.2f}"
        row = rows.setdefault(each["file"], {"checkers": str(each["checkers"])})
        row[column(each)] = text
    return [
        ["File", "Checkers", *columns],
        *(
            [file, *(row.get(it, "-") for it in ("checkers", *columns))]
            for file, row in rows.items()
        ),
    ]


def _scores(results: Sequence[Result], figure: str) -> Iterator[tuple[str, float]]:
    for result in results:
        # Under "contradiction or not", accuracy is on rows that are balanced already.
        stand_in = result.metrics["accuracy"] if figure == "balanced_accuracy" else None
        if (score := result.metrics.get(figure, stand_in)) is not None:
            yield result.trial.checker, score


def _spearman(first: Scores, second: Scores) -> dict[str, Any] | None:
    shared = sorted(first.keys() & second.keys())
    if len(shared) < FEWEST_CHECKERS:
        return None
    from scipy.stats import spearmanr

    sides = [[scores[name] for name in shared] for scores in (first, second)]
    is_ranked = all(len(set(side)) > 1 for side in sides)
    value = float(spearmanr(*sides).statistic) if is_ranked else None
    return {"spearman": value, "checkers": len(shared)}
