"""mutacon doctor"""

from dataclasses import asdict

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.files import write_json
from mutacon.core.terminal import say
from mutacon.errors import MutaConError

SUMMARY = "Show versions, device, models and cache, and what is missing."
HELP = """\
Checks what `mutacon run` would need with the same settings. It downloads nothing and loads no
model. Each line is `ok`, `missing` (optional, or fetched on first use) or `problem` (a run would
stop, and the exit status is 1). The same goes to <output_dir>/doctor/metrics.json.

settings:
  any of `mutacon run`, such as nli=NAME, grammar=NAME, runtime=fast, device=cuda, cache_dir=DIR

example:
  mutacon doctor nli=deberta_small runtime=fast
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(RunSettings, CONFIG_NAME, arguments)

    from mutacon.cli.doctor import examine

    sections = examine(settings)
    for title, findings in sections.items():
        say(title)
        for name, finding in findings.items():
            say(f"  {finding.status:<9}{name:<17}{finding.detail}")
    everything = {name: row for findings in sections.values() for name, row in findings.items()}
    problems = [name for name, finding in everything.items() if finding.status == "problem"]
    works_offline = all(finding.status == "ok" for finding in sections["Models"].values())
    write_json(
        settings.output_dir / "doctor" / "metrics.json",
        {
            "problems": problems,
            "works_offline": works_offline,
            "checks": {name: asdict(finding) for name, finding in everything.items()},
        },
    )
    if problems:
        raise MutaConError(f"A run would stop at: {', '.join(problems)}. The lines above say why.")
    say(
        "\nReady. The models are all here, so they need no network."
        if works_offline
        else "\nReady. The first run needs a network, to fetch the missing models."
    )
