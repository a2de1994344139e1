PYTHON ?= python3
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)
INSTALL := $(VENV)/bin/python -m pip install --quiet --constraint requirements.lock

.PHONY: release test lint lock

release: $(VENV)/.installed
	@git rev-parse --git-dir >/dev/null 2>&1 || git init --quiet  # a source archive has no .git
	$(VENV)/bin/dvc repro

test: $(VENV)/.installed-dev
	$(VENV)/bin/pytest --numprocesses 2 --dist loadfile

lint: $(VENV)/.installed-dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

# Pins what is installed now. A local build tag such as +cpu would not install elsewhere.
lock:
	$(VENV)/bin/python -m pip freeze --exclude-editable | sed 's/+.*//' > requirements.lock

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml requirements.lock | $(VENV)/bin/python
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml requirements.lock | $(VENV)/bin/python
	$(INSTALL) --editable '.[dev,ray]'
	@touch $(VENV)/.installed $@
