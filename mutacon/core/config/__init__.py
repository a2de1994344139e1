"""Hydra composition and typed validation of the YAML under `conf/`."""
