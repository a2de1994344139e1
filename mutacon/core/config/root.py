"""Where `conf/` is: the working directory's own, else the one shipped with the package."""

from pathlib import Path

from mutacon.core.files import expand_home

_PACKAGE = Path(__file__).resolve().parents[2]


def shipped_root() -> Path:
    """Inside the package in a wheel, beside it in a checkout."""
    return _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"


def config_root() -> Path:
    # Other tools keep a conf/config.yaml too, so look for a folder that only ours has.
    own = Path.cwd() / "conf"
    is_ours = (own / "config.yaml").is_file() and (own / "strategies").is_dir()
    return own if is_ours else shipped_root()


def resolve_config_path(path: str) -> Path:
    """A file named in config: under the config root, else as typed, else among the shipped."""
    typed = expand_home(path)
    places = (config_root() / typed, typed, shipped_root() / typed)
    return next((place for place in places if place.exists()), typed)
