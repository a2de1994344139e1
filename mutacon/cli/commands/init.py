"""`mutacon init`."""

from mutacon.core.files import expand_home
from mutacon.core.terminal import say
from mutacon.errors import MutaConError

SUMMARY = "Make a DVC project of your own, with configs and lexicons to edit."
HELP = """\
Writes conf/ (with the lexicons), dvc.yaml and params.yaml into DIR, and sets up Git and DVC
there. Files that exist are kept as they are, so `mutacon init .` adds what an older project lacks.
To use your own text, write `- source: file` in conf/config.yaml and its path in
conf/source/file.yaml.

example:
  mutacon init my-project && cd my-project && dvc repro
"""

_NAMED = 5


def main(arguments: list[str]) -> None:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        raise MutaConError("Name one folder for the project: mutacon init DIR")
    from mutacon.pipeline.project import create_project

    folder = expand_home(arguments[0])
    written, kept = create_project(folder)
    if kept:
        more = f" and {len(kept) - _NAMED} more" if len(kept) > _NAMED else ""
        say(f"Kept your own {', '.join(kept[:_NAMED])}{more}. The shipped version differs.")
    say(f"Wrote {written} files to {folder}. Run `dvc repro` there; commit before `dvc exp run`.")
