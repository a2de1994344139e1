"""Times a threshold sweep and an ablation against the cold build that they follow."""

import json
import tempfile
from pathlib import Path

from commands import measure_run
from common import argument_parser

from mutacon.pipeline.release.funnel import print_funnel

_FOLLOW_UPS = {
    "5-value sweep": ["-m", "release.threshold=0.5,0.6,0.7,0.8,0.9"],
    "ablation": ["experiment=ablation"],
}


def main() -> None:
    arguments = argument_parser(__doc__, 500, "sentences").parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out")
        settings = [f"source.limit={arguments.size}", f"cache_dir={scratch}", *arguments.overrides]
        build = measure_run(arguments.sentences, output, *settings).seconds
        print_funnel(json.loads((output / "release" / "metrics.json").read_text()))
        print(f"\n{'build':<15}{build:7.1f} s")
        for name, extra in _FOLLOW_UPS.items():
            seconds = measure_run(arguments.sentences, output, *settings, *extra).seconds
            print(f"{name:<15}{seconds:7.1f} s  {seconds / build:.3f} of the build")


if __name__ == "__main__":
    main()
