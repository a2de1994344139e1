"""What commands print. Users' text is never read as markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from tqdm import tqdm

# Wide enough that a table written to a file or a pipe is never wrapped.
_UNWRAPPED_WIDTH = 240


def console() -> Console:
    width = None if sys.stdout.isatty() else _UNWRAPPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def say(message: str) -> None:
    print(message, flush=True)


def warn(message: str) -> None:
    tqdm.write(f"warning: {message}", file=sys.stderr)


def progress_bar(description: str, total: int | None, unit: str) -> tqdm:
    """A bar on stderr, redrawn rarely when that is a log file."""
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(
        desc=description,
        total=total,
        unit=unit,
        leave=False,
        mininterval=interval,
        maxinterval=interval * 2,
        delay=interval,
    )


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows with the first column on the left and floats to three places."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for position, name in enumerate(header):
        table.add_column(name, justify="right" if position else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    say(f"\n{title}")
    console().print(table)


def _cell(value: object) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else str(value)
