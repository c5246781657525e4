PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint bench screenshots

run: .venv/installed
	$(BIN)/corpuscope

test: .venv/installed-dev
	$(BIN)/pytest -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	-$(BIN)/pip install --quiet -e ".[peers]"
	$(BIN)/python -m benchmarks $(ONLY)

screenshots: .venv/installed-dev
	$(BIN)/python -m docs.screenshots

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet -e ".[dev]"
	touch $@
