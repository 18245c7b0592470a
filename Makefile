PYTHON ?= python3
BIN := .venv/bin
GRAMMAR := $(wildcard grammars/log/src/*.[ch] grammars/log/bindings/python/*.[ch])

.PHONY: run test lint install bench

run: .venv/installed
	$(BIN)/logwhy $(wildcard examples/*/build.log)

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	@test -d "$(LOGS)" || { echo "usage: make bench LOGS=folder-of-real-logs"; exit 2; }
	PYTHONPATH=tools $(BIN)/python -m bench "$(LOGS)" $(PARTS)

install: .venv/installed-dev

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml $(GRAMMAR) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml $(GRAMMAR) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
