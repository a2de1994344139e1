"""Words of the partial input that predict a label more often than chance would allow."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import binom, false_discovery_control

from mutacon.analysis.audit.examples import AuditRow, Task, tokens
from mutacon.core.config.audit import GiveawaySettings


@dataclass(frozen=True, slots=True)
class Giveaway:
    """`word` is in `rows` targets, `share` of which have `label`, against `base_rate` of all."""

    strategy: str  # empty for the set as a whole
    label: str
    word: str
    rows: int
    share: float
    base_rate: float


def find_giveaways(
    examples: Sequence[AuditRow], task: Task, settings: GiveawaySettings
) -> list[Giveaway]:
    """The strongest words for each label: in the whole set, then within each strategy."""
    by_strategy = defaultdict(list)
    for example in examples:
        if example.strategy:
            by_strategy[example.strategy].append(example)
    return [
        giveaway
        for strategy, members in [("", examples), *sorted(by_strategy.items())]
        for giveaway in _within(strategy, members, task, settings)
    ]


def _within(
    strategy: str, examples: Sequence[AuditRow], task: Task, settings: GiveawaySettings
) -> list[Giveaway]:
    labels = task.labels
    rows_with: dict[str, Counter[str]] = {label: Counter() for label in labels}
    words_of_source: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        present = set(tokens(task.partial_input(example)))
        rows_with[example.label].update(present)
        words_of_source[example.source] |= present
    sources_with = Counter(word for present in words_of_source.values() for word in present)
    words = sorted(word for word, count in sources_with.items() if count >= settings.min_sources)
    if not words:
        return []

    hits = np.array([[rows_with[label][word] for word in words] for label in labels])
    rows = hits.sum(axis=0)
    sizes = Counter(example.label for example in examples)
    base_rates = np.array([[sizes[label] / len(examples)] for label in labels])
    # Thousands of words are tested at once, so some would pass any fixed level by luck.
    chances = binom.sf(hits - 1, rows, base_rates)
    holds = false_discovery_control(chances, axis=None).reshape(hits.shape) <= settings.false_rate
    strength = (hits - rows * base_rates) / np.sqrt(rows)

    found = []
    for position, label in enumerate(labels):
        ranked = np.argsort(-strength[position], kind="stable")
        found += [
            Giveaway(
                strategy,
                label,
                words[word],
                int(rows[word]),
                float(hits[position, word] / rows[word]),
                sizes[label] / len(examples),
            )
            for word in ranked[holds[position, ranked]][: settings.top]
        ]
    return found
