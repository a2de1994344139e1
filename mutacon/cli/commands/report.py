"""mutacon report"""

from mutacon.analysis.report.settings import ReportCommandSettings
from mutacon.core.config.compose import load_settings
from mutacon.core.files import write_json
from mutacon.core.terminal import say
from mutacon.pipeline.release.folder import Release

SUMMARY = "Write one HTML page about a release, to open offline."
HELP = """\
Shows the groups of claims, a table of pairs, the funnel, the scores and the audit.
`mutacon run` writes the same page; use this for a release that you fetched, or for a larger table.

settings:
  release_dir=DIR        the release (default: <output_dir>/release)
  report.table_rows=N    the most pairs in the table; beyond it the table is a sample
  output_dir=DIR         the page is <output_dir>/report/report.html

example:
  mutacon report release_dir=build/release report.table_rows=20000
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(ReportCommandSettings, "report", arguments)
    release = Release.open(settings.release_dir)

    from mutacon.analysis.report.run import write_release_report

    path = settings.output_dir / "report" / "report.html"
    counts = write_release_report(path, release, settings.report, settings.seed)
    write_json(path.with_name("metrics.json"), counts)
    say(f"Wrote {path}, which shows {counts['shown']:,} of {counts['pairs']:,} pairs.")
