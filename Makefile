PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint check-web room

run: .venv/app
	$(BIN)/ranking-explorer

test: .venv/dev
	$(BIN)/pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-web: node_modules/.package-lock.json
	npm run --silent lint
	npm test --silent

room: .venv/app
	$(BIN)/python deploy/room.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@ .venv/app

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
