"""mutacon publish"""

from mutacon.core.config.compose import load_settings
from mutacon.core.files import write_json
from mutacon.core.terminal import print_table, say
from mutacon.pipeline.release.settings import PublishSettings

SUMMARY = "Upload a release to the Hugging Face Hub."
HELP = """\
It verifies the release, then uploads it in one commit, which also removes the files of the release
that was there before. Log in first with `hf auth login`, or set HF_TOKEN.

settings:
  repo=OWNER/NAME       the dataset repository; it is created if need be
  release_dir=DIR       the release (default: <output_dir>/release)
  private=false         make it public; a new repository is private otherwise
  dry_run=true          check the release and list its files, without any network
  message=TEXT          the commit's message

example:
  mutacon publish repo=me/contradictions dry_run=true
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(PublishSettings, "publish", arguments)

    from mutacon.pipeline.release.upload import publish

    result = publish(settings)
    write_json(settings.output_dir / "publish" / "metrics.json", result)
    target = f"{settings.repo} ({'private' if result['private'] else 'public'})"
    title = "Dry run: would upload to" if settings.dry_run else "Uploaded to"
    print_table(f"{title} {target}", ("file", "bytes"), result["files"].items())
    if not settings.dry_run:
        say(f"\nRemoved {len(result['removed'])} file(s) of the earlier release.")
        say(f"{result['url']} is at commit {result['commit']}.")
