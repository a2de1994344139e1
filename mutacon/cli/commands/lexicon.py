"""mutacon lexicon"""

from mutacon.analysis.coverage.settings import LexiconSettings
from mutacon.core.config.compose import load_settings

SUMMARY = "Check the lexicons, and show why a corpus gives the rows that it does."
HELP = """\
Names each line that cannot be read, and warns of repeated lines and of pairs that two strategies
share. Then it parses the source and writes three lists to <output_dir>/lexicon: uncovered.csv has
the words that no lexicon lists, covered.csv how often the listed ones are edited, and refusals.csv
how often each strategy passes a word over, by reason.

settings:
  file=FILE                      your own lexicon, as an addition to `strategy`
  strategy=NAME                  the strategy that it is for (default: word_flip)
  source=file source.path=FILE   the corpus (default: the sample); source.limit=N samples it
  top=N                          reasons printed, and words for each part of speech

examples:
  mutacon lexicon source=file source.path=my.txt
  mutacon lexicon file=my_verbs.tsv strategy=verb_flip
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(LexiconSettings, "lexicon", arguments)

    from mutacon.analysis.coverage.run import check_lexicons

    check_lexicons(settings)
