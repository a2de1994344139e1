"""mutacon report"""

from mutacon.analysis.report.settings import ReportCommandSettings
from mutacon.core.config.compose import load_settings
from mutacon.core.files import write_json
from mutacon.core.terminal import say
from mutacon.pipeline.release.folder import Release

SUMMARY = "Write one HTML page about a release, to open offline."
HELP = """\
Shows the funnel, the scores, a threshold slider, the audit and a searchable table of pairs.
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

    from mutacon.analysis.report.page import write_page
    from mutacon.analysis.report.run import release_content

    path = settings.output_dir / "report" / "report.html"
    sample = write_page(path, release_content(release), settings.report, settings.seed)
    write_json(path.with_name("metrics.json"), {"pairs": sample.total, "shown": len(sample.rows)})
    say(f"Wrote {path}, with {len(sample.rows):,} of {sample.total:,} pairs in its table.")
