"""`mutacon verify`."""

import re
from pathlib import Path

from mutacon.core.config.base import UserPath
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.compose import load_settings
from mutacon.core.files import expand_home, write_json
from mutacon.core.terminal import say
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import Release

SUMMARY = "Check a release against its manifest."
HELP = """\
Compares every file's hash and every split's row count with manifest.json, and fails if one
differs, is missing or was added.

settings:
  release_dir   the release (default: <output_dir>/release); or name any number of folders bare

examples:
  mutacon verify build/release
  mutacon verify build/sweep/*/release
"""

_SETTING = re.compile(r"[+~]*[\w.]+=")


class VerifySettings(CommonSettings):
    release_dir: UserPath


def main(arguments: list[str]) -> None:
    # The folders of a sweep have `=` in their names.
    bare = [word for word in arguments if not _SETTING.match(word) or Path(word).is_dir()]
    named = [word for word in arguments if word not in bare and word.startswith("release_dir=")]
    overrides = [word for word in arguments if word not in (*bare, *named)]
    settings = load_settings(VerifySettings, "verify", overrides)
    folders = [*map(expand_home, bare)]
    folders += [load_settings(VerifySettings, "verify", [*overrides, w]).release_dir for w in named]
    from mutacon.pipeline.release.verify import explain_problems, verify_release

    files, problems, failures = 0, [], []
    for folder in dict.fromkeys(folders or [settings.release_dir]):
        try:
            found = verify_release(folder)
        except MutaConError as error:
            problems.append(str(error))
            failures.append(str(error))
            continue
        count = len(Release.open(folder).manifest["files"])
        files += count
        if found:
            problems += [f"{folder}: {it}" for it in found] if len(folders) > 1 else found
            failures.append(explain_problems(folder, found))
        else:
            say(f"{folder} matches its manifest ({count} files).")
    metrics = {"intact": not problems, "files": files, "problems": problems}
    write_json(settings.output_dir / "verify" / "metrics.json", metrics)
    if failures:
        raise MutaConError("\n".join(failures))
