"""The labels of NLI and fact checking, as people and their programs spell them."""

import re
from collections.abc import Collection, Mapping

from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT

_SPELLINGS = {
    ENTAILMENT: """e entail entails entailed support supports supported fully_supported consistent
        faithful grounded factual attributable accurate correct true yes pass no_hallucination
        not_hallucinated""",
    NEUTRAL: """n nei not_enough_info not_enough_information noinfo no_info unverifiable
        extrapolatory maybe""",
    CONTRADICTION: "c contradict contradicts contradicted contradictory refute refutes refuted",
    NOT_ENTAILMENT: """non_entailment no_entailment not_entailed not_entails unsupported
        not_supported partially_supported inconsistent not_consistent unfaithful not_faithful
        ungrounded not_grounded non_factual not_factual not_attributable inaccurate incorrect
        hallucination hallucinated false no fail""",
}
_LABELS = {
    spelling.replace("_", ""): label
    for label, others in _SPELLINGS.items()
    for spelling in (label, *others.split())
}


def label_key(text: str) -> str:
    """A label without its case and spacing, or the ".0" that a spreadsheet adds to a number."""
    plain = re.sub(r"^(-?\d+)[.,]0+$", r"\1", text.strip().casefold())
    return re.sub(r"[\s_\ufeff\u200b]+|(?<=\w)-|(?<=[a-z])\.$", "", plain)


def standard_label(text: str) -> str | None:
    """Entailment, neutral, contradiction or not_entailment. None for any other word or number."""
    return _LABELS.get(label_key(text))


def choose_label(probabilities: Mapping[str, float], among: Collection[str]) -> str:
    """The likeliest of the labels that a test set has, where not_entailment is all but one."""
    chances = dict(probabilities)
    if NOT_ENTAILMENT in among:
        chances[NOT_ENTAILMENT] = sum(p for name, p in probabilities.items() if name != ENTAILMENT)
    return max(sorted(among), key=lambda label: chances.get(label, 0.0))
