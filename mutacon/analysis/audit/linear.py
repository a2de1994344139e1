"""The models that take seconds: the majority label, and logistic regression on simple features."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mutacon.analysis.audit.examples import Example, tokens
from mutacon.analysis.audit.prediction import Classifier, Learner, as_logits, label_indices
from mutacon.core.config.audit import NgramSettings

_ITERATIONS = 200
# Every pair of a dropped and an added word is a feature, so long lists of them are passed over.
_MOST_WORD_PAIRS = 40


def majority_learner(labels: tuple[str, ...]) -> Learner:
    def learn(train: Sequence[Example]) -> Classifier:
        logits = np.log(np.bincount(label_indices(train, labels), minlength=len(labels)) + 1)
        return lambda examples: np.tile(logits, (len(examples), 1))

    return learn


def ngram_learner(
    read: Callable[[Example], str], labels: tuple[str, ...], settings: NgramSettings
) -> Learner:
    """Word n-grams of the one text that `read` picks from an example."""
    return _sparse_learner(
        lambda example: _ngrams(tokens(read(example)), settings.max_n), labels, settings
    )


def ngram_pair_learner(labels: tuple[str, ...], settings: NgramSettings) -> Learner:
    """The target's n-grams, and how its words differ from the context's."""

    def features(example: Example) -> list[str]:
        context, target = tokens(example.context), tokens(example.target)
        added, dropped = set(target) - set(context), set(context) - set(target)
        swaps = product(dropped, added) if len(dropped) * len(added) <= _MOST_WORD_PAIRS else ()
        return [
            *_ngrams(target, settings.max_n),
            *(f"added:{word}" for word in added),
            *(f"dropped:{word}" for word in dropped),
            *(f"swap:{old}:{new}" for old, new in swaps),
            f"added_count:{len(added)}",
            f"word_overlap:{_coverage(target, context):.1f}",
            f"bigram_overlap:{_coverage(pairwise(target), pairwise(context)):.1f}",
        ]

    return _sparse_learner(features, labels, settings)


def overlap_learner(labels: tuple[str, ...]) -> Learner:
    """How many words the two sides share, blind to which words they are and to their order."""

    def features(example: Example) -> list[float]:
        context, target = tokens(example.context), tokens(example.target)
        of_target, of_context = _coverage(target, context), _coverage(context, target)
        growth = len(target) - len(context)
        return [of_target, of_context, of_target == 1, of_context == 1, growth, abs(growth)]

    return numeric_learner(lambda examples: np.array([*map(features, examples)], float), labels)


def numeric_learner(
    measure: Callable[[Sequence[Example]], np.ndarray], labels: tuple[str, ...]
) -> Learner:
    """Regression on a few numbers an example. A row that holds NaN goes unscored."""

    def learn(train: Sequence[Example]) -> Classifier:
        rows = measure(train)
        known = np.isfinite(rows).all(axis=1)
        gold = label_indices(train, labels)[known]
        if len(set(gold)) < 2:
            return majority_learner(labels)(train)
        model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=_ITERATIONS))
        predict = _fit(model, rows[known], gold, len(labels))

        def classify(examples: Sequence[Example]) -> np.ndarray:
            rows = measure(examples)
            logits = predict(np.nan_to_num(rows))
            logits[np.isnan(rows).any(axis=1)] = np.nan
            return logits

        return classify

    return learn


def _sparse_learner(
    features: Callable[[Example], list[str]], labels: tuple[str, ...], settings: NgramSettings
) -> Learner:
    def learn(train: Sequence[Example]) -> Classifier:
        gold = label_indices(train, labels)
        if len(set(gold)) < 2 or len(train) < settings.min_count:
            return majority_learner(labels)(train)
        model = make_pipeline(
            CountVectorizer(analyzer=features, binary=True, min_df=settings.min_count),
            LogisticRegression(C=settings.inverse_penalty, max_iter=_ITERATIONS),
        )
        return _fit(model, train, gold, len(labels))

    return learn


def _fit(model: Any, inputs: Any, gold: np.ndarray, classes: int) -> Callable[[Any], np.ndarray]:
    with warnings.catch_warnings():
        # Stopping early costs a baseline nothing that its held-out accuracy would not show.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(inputs, gold)

    def predict(rows: Any) -> np.ndarray:
        probabilities = np.zeros((len(rows), classes))
        probabilities[:, model.classes_] = model.predict_proba(rows)
        return as_logits(probabilities)

    return predict


def _ngrams(words: list[str], max_n: int) -> list[str]:
    marked = ["<start>", *words, "<end>"]
    return [
        " ".join(marked[start : start + n])
        for n in range(1, max_n + 1)
        for start in range(len(marked) - n + 1)
    ]


def _coverage(items: Iterable[object], others: Iterable[object]) -> float:
    distinct = set(items)
    return len(distinct & set(others)) / max(len(distinct), 1)
