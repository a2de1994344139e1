"""The `mutacon` command: finds a subcommand and turns its errors into messages."""

import errno
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from types import ModuleType

from mutacon.cli import commands
from mutacon.core.quiet import silence_libraries
from mutacon.errors import GateError, MutaConError, valid_names

_INTRODUCTION = """\
MutaCon turns English text into minimal test pairs, and shows whether an NLI model, a fact
checker or an LLM really reads its context.

usage: mutacon COMMAND [key=value ...]
"""
_EXAMPLES = """
examples:
  mutacon try "The dog bit the postman."
  mutacon run source=file source.path=my.txt output_dir=out
  mutacon run experiment=claims source=file source.path=docs/
  mutacon evaluate config=claims model=function model.target=my_checker:check

`mutacon COMMAND --help` names the settings that matter."""


def main(argv: Sequence[str] | None = None) -> int:
    silence_libraries()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # its encoding may lack a letter of the user's
    try:
        _dispatch(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command to go on.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader of our output has gone; keep Python from complaining as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (MutaConError, OSError) as error:
        if os.environ.get("MUTACON_TRACEBACK"):
            raise
        print(f"error: {_explain(error)}", file=sys.stderr)
        return 3 if isinstance(error, GateError) else 1
    return 0


def _dispatch(arguments: list[str]) -> None:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        print(_overview())
    elif arguments[0] == "--version":
        print(f"mutacon {version('mutacon')}")
    elif {"-h", "--help"} & set(arguments[1:]):
        command = _load(arguments[0])
        print(f"{command.SUMMARY}\n\n{command.HELP.rstrip()}")
    else:
        _load(arguments[0]).main(arguments[1:])


def _modules() -> dict[str, str]:
    """Module by command name; a trailing underscore lets a keyword such as `try` be a command."""
    return {
        module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)
    }


def _load(name: str) -> ModuleType:
    modules = _modules()
    if name not in modules:
        raise MutaConError(f"Unknown command '{name}'. {valid_names(name, modules)}")
    return importlib.import_module(f"{commands.__name__}.{modules[name]}")


def _overview() -> str:
    lines = [f"  {name:<11}{_load(name).SUMMARY}" for name in _modules()]
    return "\n".join([_INTRODUCTION, "commands:", *lines, _EXAMPLES])


def _explain(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return (
            f"The disk is full ({error}). Free some space, or move output_dir or cache_dir, "
            "then run the same command to go on."
        )
    return f"{error}. Check the path and its permissions."
