"""Times whole builds with cold score caches: the default, 0.1.0's default, quick and claims.

A first build of a few sentences is off the clock. It pays what is paid once: downloads, and the
scorer's conversion to int8.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from commands import Cost, measure_run
from common import argument_parser

from mutacon.core.terminal import print_table, say
from mutacon.models.cache import CACHE_FILE

_REPOSITORY = Path(__file__).resolve().parents[1]
_COMMIT_OF_0_1_0 = "0b1ee92"
_DEFAULT, _OLD = "default", "0.1.0"
_BUILDS = {"quick": ["experiment=quick"], "claims": ["experiment=claims"], _DEFAULT: [], _OLD: []}
_WARM_UP_SENTENCES = 12
_COUNTS = ("rows", "balanced_rows", "claims_rows", "challenge_rows")


def main() -> None:
    parser = argument_parser(__doc__, 5000, "sentences")
    parser.add_argument("--only", nargs="+", choices=_BUILDS, default=list(_BUILDS))
    parser.add_argument("--old", default=_COMMIT_OF_0_1_0, help="the commit that stands for 0.1.0")
    parser.add_argument("--keep", type=Path, help="a new folder in which the builds stay")
    arguments = parser.parse_args()
    costs: dict[str, Cost] = {}
    counts = {}
    with tempfile.TemporaryDirectory() as scratch:
        root = (arguments.keep or Path(scratch, "builds")).resolve()
        if root.exists():
            raise SystemExit(f"{root} exists, and its builds would be reused. Name a new folder.")
        checkouts = (
            {_OLD: _check_out(arguments.old, Path(scratch))} if _OLD in arguments.only else {}
        )
        for name in arguments.only:
            cache = root / name / "cache"
            settings = [*_BUILDS[name], *arguments.overrides, f"cache_dir={cache}"]
            for output, size, last_stage in (
                (Path(scratch, name), _WARM_UP_SENTENCES, "score"),
                (root / name, arguments.size, "null"),
            ):
                (cache / CACHE_FILE).unlink(missing_ok=True)
                extent = [f"source.limit={size}", f"stop_after={last_stage}"]
                costs[name] = measure_run(
                    arguments.sentences, output, *extent, *settings, checkout=checkouts.get(name)
                )
            metrics = json.loads((root / name / "release" / "metrics.json").read_text())
            counts[name] = [metrics.get(key) for key in ("sentences", *_COUNTS)]
            say(f"{name}: {costs[name].seconds:.1f} s")
    print_table(
        "Builds",
        ["build", "seconds", "CPU seconds", "peak MB", "sentences", *_COUNTS],
        [[name, *(f"{x:.1f}" for x in cost), *counts[name]] for name, cost in costs.items()],
    )
    for first, second in ((_DEFAULT, "quick"), (_DEFAULT, "claims"), (_DEFAULT, _OLD)):
        if first in costs and second in costs:
            ratio = costs[first].seconds / costs[second].seconds
            say(f"The {first} build takes {ratio:.2f} times as long as {second}.")


def _check_out(commit: str, scratch: Path) -> Path:
    folder = scratch / "checkout"
    for command in (
        ["clone", "--quiet", "--shared", "--no-checkout", str(_REPOSITORY), str(folder)],
        ["-C", str(folder), "checkout", "--quiet", "--detach", commit],
    ):
        if subprocess.run(["git", *command], check=False).returncode:
            raise SystemExit(f"Cannot check out {commit}. Fetch the whole history, or set --old.")
    return folder


if __name__ == "__main__":
    main()
