"""The code, data files and libraries that a module depends on, found from its imports."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from mutacon.core.hashing import content_hash, file_hash
from mutacon.errors import MutaConError

PACKAGE = Path(__file__).resolve().parents[2]

# Patterns, since parsing every module would take longer than the rest of a run with nothing to do.
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
_LOOKED_UP = re.compile(r'find_spec\("(\w+)"\)')  # a library whose files are read
_FOR_TYPE_CHECKERS = re.compile(r"^if TYPE_CHECKING:\n(?: .*\n|\n)*", re.MULTILINE)
# The distributions behind a module, where they are more or other than its name.
_DISTRIBUTIONS = {
    "docx": ("python-docx",),
    "markdown_it": ("markdown-it-py",),
    "pdfminer": ("pdfminer.six",),
    "sklearn": ("scikit-learn",),
    "spacy": ("spacy", "thinc"),
    "transformers": ("transformers", "tokenizers"),
    "yaml": ("pyyaml",),
}
# These fetch, lock, check settings or print, and change no result.
_INERT = {"filelock", "huggingface_hub", "platformdirs", "pydantic", "rich", "tqdm"}


def code_hash(*modules: str) -> str:
    """Changes with any file or library that these modules of the package use."""
    files, libraries = dependencies(*modules)
    hashes = {path.relative_to(PACKAGE).as_posix(): _file_hash(path) for path in files}
    return content_hash(hashes, library_versions(*libraries))


def dependencies(*modules: str) -> tuple[set[Path], set[str]]:
    """Files and distributions. A module uses the data files and folders beside it that it names."""
    pending = [module_file(name) for name in modules]
    code: set[Path] = set()
    libraries: set[str] = set()
    while pending:
        if (path := pending.pop()) in code:
            continue
        code.add(path)
        for name in _imports(path):
            top = name.partition(".")[0]
            if top == PACKAGE.name:
                pending.append(module_file(name))
            elif top not in sys.stdlib_module_names and top not in _INERT:
                libraries.update(_DISTRIBUTIONS.get(top, (top,)))
    return code.union(*map(_data_files, code)), libraries


def imported_from_package(files: Iterable[Path]) -> list[str]:
    """The modules of the package that someone else's files import."""
    return [name for path in files for name in _imports(path) if find_module(name)]


def module_file(name: str) -> Path:
    if path := find_module(name):
        return path
    raise MutaConError(f"The module {name} is missing from {PACKAGE}. Install MutaCon again.")


@cache
def find_module(name: str) -> Path | None:
    """The file of a module of the package."""
    top, *parts = name.split(".")
    stem = PACKAGE.joinpath(*parts)
    places = (stem / "__init__.py", stem.with_suffix(".py")) if top == PACKAGE.name else ()
    return next(filter(Path.is_file, places), None)


def library_versions(*names: str) -> dict[str, str]:
    """The installed ones among `names`."""
    return {name: found for name in names if (found := _version(name))}


@cache
def _imports(path: Path) -> list[str]:
    """Those inside functions too."""
    source = _FOR_TYPE_CHECKERS.sub("", _source(path))
    imported = [name for found in _IMPORT.findall(source) for name in _modules(*found)]
    return imported + _LOOKED_UP.findall(source)


def _modules(origin: str, members: str, plain: str) -> Iterable[str]:
    path = find_module(origin)
    if path is None or path.name != "__init__.py":
        return [origin or plain]
    inside = (f"{origin}.{member}" for member in re.findall(r"\w+", members))
    return [name for name in inside if find_module(name)] or [origin]


@cache
def _data_files(module: Path) -> list[Path]:
    # Jinja's loader looks in that folder unasked.
    source = _source(module).replace("PackageLoader", '"templates"')
    named = [path for path in _data_in(module.parent) if f'"{path.name}' in source]
    found = (path for place in named for path in (place, *place.rglob("[!.]*")))
    return [path for path in found if path.is_file()]


@cache
def _data_in(folder: Path) -> list[Path]:
    """An installed package keeps conf/ at its top, and settings count by their values."""
    entries = () if folder == PACKAGE else folder.glob("[!._]*")
    return [it for it in entries if it.suffix != ".py" and not (it / "__init__.py").exists()]


@cache
def _source(module: Path) -> str:
    return module.read_text(encoding="utf-8", errors="replace")


@cache
def _version(distribution: str) -> str | None:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return None


_file_hash = cache(file_hash)
