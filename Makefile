PYTHON ?= python3
BIN := .venv/bin

# The tests start Python many times, and some containers forbid it to keep what it has compiled.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint messages

run: .venv/run
	$(BIN)/streamlit run app.py

test: .venv/test node_modules
	node --test --test-reporter=dot tests/web/*/*.test.js
	$(BIN)/pytest -q -n 2 --dist worksteal

lint: .venv/test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx tsc
	npx prettier --check cbow_ui/web tests/web cbow_core/marking/templates/*.js

# Brings the catalogues in line with the source; see docs/architecture.md.
messages: .venv/test
	$(BIN)/python -m tests.catalogues

.venv/run: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/test: .venv/run requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
