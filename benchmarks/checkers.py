"""Times `mutacon evaluate` with a checker that answers at once, on N rows and on ten times N."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mutacon.records import LABELS

_KINDS = ("bound", "period", "unit", "role", "stance")
_PASSAGES_PER_DOCUMENT = 20
_CHECKER = "def check(premise, hypothesis):\n    return hash(hypothesis) % 1000 / 1000\n"


def write_rows(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for row in range(count):
            group, position = divmod(row, len(LABELS))
            line = {
                "premise": f"Mill {group} opened in 1824. " + "It employed many weavers. " * 15,
                "hypothesis": f"Mill {group} opened before {1823 + position}.",
                "label": LABELS[position],
                "kind": _KINDS[row % len(_KINDS)],
                "group_id": str(group),
                "source_file": f"{group // _PASSAGES_PER_DOCUMENT}.md",
            }
            file.write(f"{json.dumps(line)}\n")


def measure(folder: Path, count: int) -> tuple[float, float]:
    """Seconds on the clock and on the CPU, for the whole command."""
    write_rows(folder / "rows.jsonl", count)
    settings = ["file=rows.jsonl", "model=function", "model.target=instant:check"]
    started, used = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    command = [sys.executable, "-m", "mutacon", "evaluate", *settings]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    cpu = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - used
    return time.perf_counter() - started, cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int, nargs="?", default=10_000, help="N (10000)")
    size = parser.parse_args().size
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "instant.py").write_text(_CHECKER)
        small, large = (measure(Path(scratch), count) for count in (size, 10 * size))
    for count, (clock, cpu) in ((size, small), (10 * size, large)):
        print(f"{count:>9,} rows {clock:7.1f} s {cpu:7.1f} s of CPU")
    print(f"{'ratio':>14} {large[0] / small[0]:7.1f}   {large[1] / small[1]:7.1f}")


if __name__ == "__main__":
    main()
