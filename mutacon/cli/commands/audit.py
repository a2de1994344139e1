"""mutacon audit"""

from mutacon.analysis.audit.settings import AuditCommandSettings, with_data_group
from mutacon.analysis.audit.summary import print_audit
from mutacon.core.config.compose import load_settings
from mutacon.core.terminal import say

SUMMARY = "Measure how much of a release, or any NLI data, is solved without the context."
HELP = """\
Trains partial-input baselines, plots how the context shifts confidence, lists give-away words
and gives each row an artifact score. The results go to <output_dir>/audit.

settings:
  release_dir=DIR            the release to audit (default: <output_dir>/release)
  data=NAME                  other data: nli, defeasible, snli or delta_nli, with
    data.path=FILE             one file, cross-validated, or
    data.train=F data.test=F   splits (data.dev is optional), or data.dataset=HUB_NAME
    data.columns.premise=NAME  where your columns have other names; data.labels maps labels
  audit=minilm, roberta      fine-tune both models (default: n-grams, in seconds)
  audit.full=nli nli=NAME    a ready NLI checkpoint as the full-input model
  audit.plausibility=true    add the language-model baseline
  audit.max_rows=N           sample larger sets; null takes all rows

examples:
  mutacon audit release_dir=build/release
  mutacon audit data=nli data.path=pairs.csv
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(AuditCommandSettings, "audit", with_data_group(arguments))

    from mutacon.analysis.audit.run import audit_data, audit_release

    folder = settings.output_dir / "audit"
    if settings.data is None:
        metrics = audit_release(settings.release_dir, folder, settings.audit, settings)
    else:
        metrics = audit_data(settings.data, settings.table, folder, settings.audit, settings)
    print_audit(metrics)
    if any(found["status"] == "ok" for found in metrics.values()):
        say(f"\nPlots, give-away words and artifact scores are in {folder}.")
        if not settings.audit.plausibility:
            say("audit.plausibility=true adds the language-model baseline.")
