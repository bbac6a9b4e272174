PYTHON ?= python3
BIN := .venv/bin

# Tests start many processes, which would each compile the source again, and each start a thread a core.
test: export PYTHONDONTWRITEBYTECODE =
test: export OPENBLAS_NUM_THREADS = 1

.PHONY: run setup test lint docs screenshots clips pins

run: setup
	$(BIN)/causelab serve

setup: .venv/.installed

test: lint
	node --test tests/runner/*.test.js
	sh .ci/system-packages
	$(BIN)/pytest -n 2 --dist worksteal -q

lint: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

docs: setup
	$(BIN)/python -m causelab.study.reference > docs/reference.md
	$(BIN)/python -m causelab.study.gallery > docs/gallery.md
	$(BIN)/python -m causelab.modelling.manual > docs/families.md

screenshots: .venv/.installed-dev
	$(BIN)/python -m tests.browser.screenshots

clips: setup
	$(BIN)/python -m tests.boat_clips

# Needs uv. Writes every pinned version anew, for all platforms.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-annotate --no-header --quiet -o constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ .venv/.installed

node_modules/.installed: package-lock.json
	sh .ci/system-packages npm
	npm ci --silent
	touch $@
