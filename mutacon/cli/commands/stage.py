"""`mutacon stage`, which is what `dvc.yaml` calls."""

import os
from pathlib import Path
from typing import get_args

from mutacon.core.config.compose import compose_config, validate
from mutacon.core.config.run import CONFIG_NAME, RunSettings, StageName
from mutacon.core.config.upgrade import new_groups, with_defaults
from mutacon.core.terminal import say, warn
from mutacon.errors import MutaConError, valid_names
from mutacon.pipeline import params

SUMMARY = "Run one stage with the settings in params.yaml; `dvc repro` calls this."
HELP = """\
`configure` merges conf/ into params.yaml and records each stage's fingerprint. The other stages
are source, mutate, filter, score, release and audit. To choose settings on the command line, use
`mutacon run key=value` or `dvc exp run -S key=value`.

example:
  mutacon stage configure
"""

_STAGES = ("configure", *get_args(StageName))
# dvc.yaml names its outputs and builds all of them.
_FIXED_UNDER_DVC = {
    "output_dir": Path("build"),
    "stop_after": None,
    "ablation": False,
    "dry_run": False,
}


def main(arguments: list[str]) -> None:
    stage = " ".join(arguments)
    if stage not in _STAGES:
        raise MutaConError(f"Unknown stage '{stage}'. {valid_names(stage, _STAGES)}")
    if stage == "configure":
        _configure()
        return
    settings = _settings(params.read_yaml(params.PARAMS))
    from mutacon.pipeline import run

    with run.exclusive_use(settings.output_dir):
        if stage == "audit":
            from mutacon.analysis.after_run import audit_and_report

            audit_and_report(settings)
            return
        up_to_here = settings.model_copy(update={"stop_after": stage})
        metrics = run.run_pipeline(up_to_here, force=stage, say=lambda _line: None)
        if stage == "release":
            run.print_outcome(metrics, settings)


def _configure() -> None:
    composed = compose_config(RunSettings, CONFIG_NAME)
    lock = params.read_yaml(params.LOCK) or {}
    current = params.read_yaml(params.PARAMS)

    def completed(config: params.Config) -> params.Config:
        return with_defaults(RunSettings, CONFIG_NAME, config, composed)

    if os.environ.get("DVC_EXP_NAME") and current:
        # DVC has just written params.yaml itself, from conf/ and the -S overrides.
        unseen = {name: composed[name] for name in new_groups(CONFIG_NAME).keys() & composed}
        merged = completed(params.laid_over(unseen, current))
        for key in lock.get("overrides", {}).keys() - params.overrides(composed, merged).keys():
            warn(f"{key} is back at its value in conf/, where every experiment starts.")
    else:
        last = lock.get("composed")
        merged = params.merge(last and completed(last), composed, current and completed(current))
    settings = _settings(merged)
    for key, value in params.overrides(composed, merged).items():
        say(f"{params.PARAMS} overrides conf/: {key}={value}")
    from mutacon.pipeline.run import prepare

    fingerprints = prepare(settings, checked=list(lock.get("fingerprints", {}).values()))
    params.write_params(Path.cwd(), composed, merged, fingerprints)


def _settings(config: params.Config | None) -> RunSettings:
    if config is None:
        raise MutaConError(f"{params.PARAMS} is missing. Run `dvc repro` in the project's folder.")
    settings = validate(RunSettings, with_defaults(RunSettings, CONFIG_NAME, config, {}))
    for key, fixed in _FIXED_UNDER_DVC.items():
        if getattr(settings, key) != fixed:
            raise MutaConError(
                f"{key}={getattr(settings, key)} does not apply under DVC, which builds one whole "
                "release in build/. Set it back, and pass it to `mutacon run` instead."
            )
    return settings
