"""Tells a page that MutaCon wrote from a user's file of the same name."""

from pathlib import Path

from mutacon.errors import MutaConError

SIGNATURE = '<meta name="generator" content="MutaCon">'
_HEAD_BYTES = 512


def check_report_path(path: Path) -> None:
    """Refuse a path where a report would replace something else."""
    if not path.exists() and not path.is_symlink():
        return
    if path.is_file():
        with path.open("rb") as file:
            if SIGNATURE.encode() in file.read(_HEAD_BYTES):
                return
    raise MutaConError(
        f"{path} was not written by MutaCon, and the report would overwrite it. "
        "Move it, or choose another output_dir."
    )
