"""`mutacon verify`."""

from mutacon.core.config.base import UserPath
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.compose import load_settings
from mutacon.core.files import write_json
from mutacon.core.terminal import say
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import Release

SUMMARY = "Check a release against its manifest."
HELP = """\
Compares every file's hash and every split's row count with manifest.json, and fails if one
differs, is missing or was added.

settings:
  release_dir   the release, which may also be given bare (default: <output_dir>/release)

example:
  mutacon verify build/release
"""


class VerifySettings(CommonSettings):
    release_dir: UserPath


def main(arguments: list[str]) -> None:
    overrides = [word if "=" in word else f"release_dir={word}" for word in arguments]
    settings = load_settings(VerifySettings, "verify", overrides)
    from mutacon.pipeline.release.verify import verify_release

    problems = verify_release(settings.release_dir)
    files = len(Release.open(settings.release_dir).manifest["files"])
    metrics = {"intact": not problems, "files": files, "problems": problems}
    write_json(settings.output_dir / "verify" / "metrics.json", metrics)
    if problems:
        lines = "".join(f"\n  {problem}" for problem in problems)
        raise MutaConError(
            f"{settings.release_dir} does not match its manifest:{lines}\nBuild or fetch it again."
        )
    say(f"{settings.release_dir} matches its manifest ({files} files).")
