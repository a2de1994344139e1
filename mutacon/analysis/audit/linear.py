"""The models that take seconds: the majority label, and logistic regression on simple features."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise, product
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mutacon.analysis.audit.examples import AuditRow, tokens
from mutacon.analysis.audit.prediction import Classifier, Learner, as_logits, label_indices
from mutacon.core.config.audit import NgramSettings

_ITERATIONS = 200
# Every pair of a dropped and an added word is a feature, so long lists of them are passed over.
_MOST_WORD_PAIRS = 40


def majority_learner(labels: tuple[str, ...]) -> Learner:
    def learn(train: Sequence[AuditRow]) -> Classifier:
        logits = np.log(np.bincount(label_indices(train, labels), minlength=len(labels)) + 1)
        return lambda examples: np.tile(logits, (len(examples), 1))

    return learn


def ngram_learner(
    read: Callable[[AuditRow], str], labels: tuple[str, ...], settings: NgramSettings
) -> Learner:
    """Word n-grams of the one text that `read` picks from an example."""
    return _sparse_learner(
        lambda example: _ngrams(tokens(read(example)), settings.max_n), labels, settings
    )


def ngram_pair_learner(labels: tuple[str, ...], settings: NgramSettings) -> Learner:
    """The target's n-grams, and how its words differ from the context's."""

    def features(example: AuditRow) -> list[str]:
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

    @cache
    def features(example: AuditRow) -> list[float]:
        context, target = tokens(example.context), tokens(example.target)
        of_target, of_context = _coverage(target, context), _coverage(context, target)
        growth = len(target) - len(context)
        return [of_target, of_context, of_target == 1, of_context == 1, growth, abs(growth)]

    return numeric_learner(lambda examples: np.array([*map(features, examples)], float), labels)


def numeric_learner(
    measure: Callable[[Sequence[AuditRow]], np.ndarray], labels: tuple[str, ...]
) -> Learner:
    """Regression on a few numbers an example. A row that holds NaN goes unscored."""

    def learn(train: Sequence[AuditRow]) -> Classifier:
        rows = measure(train)
        known = np.isfinite(rows).all(axis=1)
        gold = label_indices(train, labels)[known]
        if len(set(gold)) < 2:
            return majority_learner(labels)(train)
        model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=_ITERATIONS))
        predict = _fit(model, rows[known], gold, len(labels))

        def classify(examples: Sequence[AuditRow]) -> np.ndarray:
            rows = measure(examples)
            logits = predict(np.nan_to_num(rows))
            logits[np.isnan(rows).any(axis=1)] = np.nan
            return logits

        return classify

    return learn


def _sparse_learner(
    features: Callable[[AuditRow], list[str]], labels: tuple[str, ...], settings: NgramSettings
) -> Learner:
    vocabulary: dict[str, int] = {}

    @cache  # every fold reads the same examples
    def columns_of(example: AuditRow) -> np.ndarray:
        names = dict.fromkeys(features(example))
        return np.array([vocabulary.setdefault(name, len(vocabulary)) for name in names], np.int32)

    def matrix(examples: Sequence[AuditRow]) -> csr_matrix:
        rows = [columns_of(example) for example in examples]
        columns, ends = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
        return csr_matrix((np.ones(len(columns)), columns, ends), (len(rows), len(vocabulary)))

    def learn(train: Sequence[AuditRow]) -> Classifier:
        gold = label_indices(train, labels)
        if len(set(gold)) < 2 or len(train) < settings.min_count:
            return majority_learner(labels)(train)
        inputs = matrix(train)
        common = np.flatnonzero(inputs.getnnz(axis=0) >= settings.min_count)
        model = LogisticRegression(C=settings.inverse_penalty, max_iter=_ITERATIONS)
        predict = _fit(model, inputs[:, common], gold, len(labels))
        return lambda examples: predict(matrix(examples)[:, common])

    return learn


def _fit(model: Any, inputs: Any, gold: np.ndarray, classes: int) -> Callable[[Any], np.ndarray]:
    with warnings.catch_warnings():
        # Stopping early costs a baseline nothing that its held-out accuracy would not show.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(inputs, gold)

    def predict(rows: Any) -> np.ndarray:
        probabilities = np.zeros((rows.shape[0], classes))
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
