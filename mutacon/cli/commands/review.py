"""mutacon review"""

from mutacon.analysis.review.settings import ReviewSettings
from mutacon.core.config.compose import load_settings

SUMMARY = "Draw a blind sample to label, or score the filled sheets."
HELP = """\
Without `filled`, it writes a shuffled sheet that shows neither strategy nor score, with a rubric
and a key beside it. With `filled`, it reports how many rows are valid, by strategy, and how well
the labellers agree. To act on the labels, build with 'release.reviews=[SHEET]'.

settings:
  release_dir=DIR       the release (default: <output_dir>/release)
  config=NAME           default, disputed, balanced, claims, challenge, or candidates (of run_dir)
  size=N                rows under test; min_per_strategy=N of them for each strategy or kind
  decoy_share=0.25      rows of the other two labels, in a sheet that would have only one
  sheet=FILE            .csv, .tsv or .xlsx; an existing one is never overwritten
  seed=N                another seed draws another sample
  filled=FILE           a filled sheet, or a list with one file a labeller
  output_dir=DIR        figures and the rows judged wrong are in <output_dir>/review

examples:
  mutacon review size=200 sheet=reviews/first.xlsx
  mutacon review 'filled=[reviews/ana.xlsx,reviews/ben.xlsx]'
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(ReviewSettings, "review", arguments)

    from mutacon.analysis.review.scoring import score_sheets
    from mutacon.analysis.review.sheet import draw_sheet
    from mutacon.analysis.review.summary import print_draw, print_scores

    if settings.filled is None:
        print_draw(draw_sheet(settings), settings)
    else:
        print_scores(score_sheets(settings), settings)
