"""Finds the lines of a lexicon that cannot be read, or that would do nothing."""

from collections.abc import Iterator, Mapping, Sequence

from mutacon.core.config.rules import RuleSettings
from mutacon.records import LexiconError, LexiconRow
from mutacon.strategies.lexicon.entries import read_entries
from mutacon.strategies.lexicon_flip import LexiconFlip
from mutacon.strategies.loading import build_rule, rule_class

MAX_ERRORS = 20


def unreadable_lines(key: str, settings: RuleSettings, rows: list[LexiconRow]) -> list[str]:
    """A run stops at the first such line. Here each is set aside, so that the next one shows."""
    errors: list[str] = []
    while len(errors) < MAX_ERRORS:
        try:
            build_rule(key, settings, rows)
        except LexiconError as error:
            errors.append(str(error))
            rows = [row for row in rows if row.location != error.location]
        else:
            break
    return errors


def repeated_lines(rows: Sequence[LexiconRow]) -> Iterator[str]:
    first_seen: dict[frozenset[tuple[str, str]], LexiconRow] = {}
    for row in rows:
        cells = frozenset((column, cell.lower()) for column, cell in row.cells.items() if cell)
        if (first := first_seen.setdefault(cells, row)) is not row:
            yield f"{row.location}: the same as {first.location}."


def shared_pairs(
    strategies: Mapping[str, RuleSettings], rows: Mapping[str, Sequence[LexiconRow]]
) -> Iterator[str]:
    """Pairs that two strategies list. Only the one whose name sorts first would get the row."""
    owners: dict[tuple[str, str, str], tuple[str, LexiconRow]] = {}
    for name in sorted(rows):
        factory = rule_class(f"strategies.{name}", strategies[name])
        if not (isinstance(factory, type) and issubclass(factory, LexiconFlip)):
            continue
        for entry in (entry for row in rows[name] for entry in read_entries(row)):
            word, pos = " ".join(entry.words), entry.pos or factory.DEFAULT_POS
            owner, first = owners.setdefault((word, entry.opposite.lower(), pos), (name, entry.row))
            if owner != name:
                yield (
                    f"{entry.row.location}: {owner} has {word} -> {entry.opposite} too "
                    f"({first.location}). Keep a pair in one strategy."
                )
