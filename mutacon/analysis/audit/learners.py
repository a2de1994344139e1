"""Which models an audit runs, from its settings."""

from operator import attrgetter

from mutacon.analysis.audit import linear, neural
from mutacon.analysis.audit.examples import Task
from mutacon.analysis.audit.prediction import Learner
from mutacon.core.config.audit import AuditSettings, ModelKind
from mutacon.core.config.common import CommonSettings

FULL_INPUT = "full_input"


def learners_for(task: Task, settings: AuditSettings, common: CommonSettings) -> dict[str, Learner]:
    learners = {
        "majority": linear.majority_learner(task.labels),
        task.partial_name: partial_learner(task, settings, common),
    }
    if task.has_context:
        other_side = linear.ngram_learner(task.other_side, task.labels, settings.ngram)
        learners[task.other_side_name] = other_side
        learners["word_overlap"] = linear.overlap_learner(task.labels)
    if settings.plausibility and settings.grammar.kind == "lm":
        learners["plausibility"] = neural.plausibility_learner(task, settings.grammar, common)
    if task.has_context:
        learners[FULL_INPUT] = full_learner(task, settings, common)
    return learners


def partial_learner(task: Task, settings: AuditSettings, common: CommonSettings) -> Learner:
    if settings.partial == "ngram":
        return linear.ngram_learner(task.partial_input, task.labels, settings.ngram)
    return neural.finetuned_learner(
        lambda example: (task.partial_input(example),), task.labels, settings.finetune, common
    )


def full_learner(task: Task, settings: AuditSettings, common: CommonSettings) -> Learner:
    if settings.full == "ngram":
        return linear.ngram_pair_learner(task.labels, settings.ngram)
    if settings.full == "nli":
        classify = neural.ready_classifier(task, settings.nli, common)
        return lambda train: classify
    return neural.finetuned_learner(
        attrgetter("context", "target"), task.labels, settings.finetune, common
    )


def checkpoint_of(kind: ModelKind, settings: AuditSettings) -> str | None:
    return {"finetuned": settings.finetune.checkpoint, "nli": settings.nli.checkpoint}.get(kind)


def describe_model(kind: ModelKind, settings: AuditSettings) -> str:
    checkpoint = checkpoint_of(kind, settings)
    if checkpoint is None:
        return "n-gram logistic regression"
    return f"{checkpoint}, fine-tuned" if kind == "finetuned" else checkpoint
