"""mutacon context"""

from mutacon.analysis.audit.settings import ContextCommandSettings, with_data_group
from mutacon.core.config.compose import load_settings

SUMMARY = "Edit contexts with the target fixed, and see whether predictions follow."
HELP = """\
The method of Srikanth and Rudinger (2022), one step a call. Files go to <output_dir>/context.

steps:
  step=select     a sheet, for people to edit, of examples that the target alone gives away
  step=propose    machine-made edits of such examples, checked by a second model
  step=blind      a sheet of edited examples, without labels, for a second labeller
  step=validate   Cohen's kappa between the filled blind sheet and the intended labels
  step=evaluate   accuracy by original and edited label, and confidence before and after

settings:
  data=NAME data.path=FILE ...   what models train on, as for `mutacon audit`
  edits=FILE                     the edited examples, for blind, validate and evaluate
  sheet=FILE                     the sheet to write (never overwritten), or for validate to read
  per_cell=N                     examples for each pair of an original and a target label
  audit=minilm, roberta          fine-tune the model under test (default: n-grams)
  audit.full=nli nli=NAME        test a ready checkpoint; it needs no data
  nli@judge=NAME                 the model that checks machine-made edits

examples:
  mutacon context step=select data=nli data.path=pairs.csv
  mutacon context step=evaluate edits=edits.csv audit.full=nli nli=deberta_small
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(ContextCommandSettings, "context", with_data_group(arguments))

    from mutacon.analysis.audit.context.steps import run_step

    run_step(settings)
