"""The source's licence, as the Hugging Face Hub wants it declared."""

import re
import shutil
from pathlib import Path

from mutacon.core.config.run import RunSettings
from mutacon.core.files import write_text
from mutacon.pipeline.release.folder import LICENCE

# The hub refuses a card with any other id. Its list is in the hub's docs, under "Licenses".
_HUB_IDS = Path(__file__).with_name("hub_licences.txt")


def licence_metadata(licence: str) -> dict[str, str]:
    """The keys of the card's metadata."""
    identifier = "-".join(licence.lower().split())
    if identifier in _HUB_IDS.read_text(encoding="utf-8").split():
        return {"license": identifier}
    name = "-".join(re.findall(r"[a-z0-9.]+", identifier)) or "other"
    return {"license": "other", "license_name": name, "license_link": LICENCE}


def has_licence_file(settings: RunSettings) -> bool:
    is_other = "license_link" in licence_metadata(settings.source.licence)
    return is_other or settings.release.licence_file is not None


def write_licence(folder: Path, settings: RunSettings) -> None:
    """The user's text of the licence, or else a notice that names it."""
    source = settings.source
    if settings.release.licence_file:
        shutil.copyfile(settings.release.licence_file, folder / LICENCE)
    elif has_licence_file(settings):
        facts = {"Licence": source.licence, "Credit": source.credit, "Source": source.url}
        lines = "".join(f"{name}: {value}\n" for name, value in facts.items() if value)
        write_text(folder / LICENCE, f"These rows carry the licence of their source.\n\n{lines}")
