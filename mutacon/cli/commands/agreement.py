"""mutacon agreement"""

from mutacon.analysis.audit.settings import AgreementSettings
from mutacon.core.config.compose import load_settings
from mutacon.core.files import write_json

SUMMARY = "Cohen's kappa between two columns of labels."
HELP = """\
Letter case and spacing are ignored. Rows that lack either label are counted and left out.

settings:
  file=FILE             a table: CSV, TSV, JSON lines, Parquet or xlsx
  a=COLUMN b=COLUMN     the two labellers' columns
  'a_map={old:new,...}' relabel column a first; b_map does the same for b
  output_dir=DIR        kappa is in <output_dir>/agreement/metrics.json

examples:
  mutacon agreement file=labels.csv a=first b=second
  mutacon agreement file=labels.csv a=gold b=second 'a_map={0:entailment,1:contradiction}'
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(AgreementSettings, "agreement", arguments)

    from mutacon.analysis.audit.agreement import compare_columns, print_agreement

    metrics = compare_columns(settings)
    write_json(settings.output_dir / "agreement" / "metrics.json", metrics)
    print_agreement(metrics, settings.a, settings.b)
