"""Named sets of words, such as `person` or `building`, that lexicon conditions refer to."""

from mutacon.english.wordlists import word_lists
from mutacon.errors import valid_names


def word_class(name: str) -> frozenset[str]:
    """Lower-case lemmas, and upper-case tags or entity types. Raises ValueError if unknown."""
    classes = word_lists("word_classes")
    if name not in classes:
        raise ValueError(f"Unknown word class '@{name}'. {valid_names(name, classes)}")
    return classes[name]


def expand_classes(words: list[str]) -> frozenset[str]:
    """The words, with each `@name` replaced by the members of that class."""
    return frozenset().union(
        *(word_class(word[1:]) if word.startswith("@") else {word} for word in words)
    )
