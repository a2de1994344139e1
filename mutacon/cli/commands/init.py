"""`mutacon init`."""

from mutacon.core.files import expand_home
from mutacon.core.terminal import say
from mutacon.errors import MutaConError

SUMMARY = "Make a DVC project of your own, with configs and lexicons to edit."
HELP = """\
Writes conf/ (with the lexicons), dvc.yaml and params.yaml into DIR, and sets up Git and DVC
there. Files that exist are kept as they are. Choose your text in conf/config.yaml.

example:
  mutacon init my-project && cd my-project && dvc repro
"""


def main(arguments: list[str]) -> None:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        raise MutaConError("Name one folder for the project: mutacon init DIR")
    from mutacon.pipeline.project import create_project

    folder = expand_home(arguments[0])
    written, kept = create_project(folder)
    if kept:
        say(f"Kept your own {', '.join(kept)}.")
    say(f"Wrote {written} files to {folder}. Run `dvc repro` there; commit before `dvc exp run`.")
