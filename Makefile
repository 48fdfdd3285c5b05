PYTHON ?= python3
BIN := .venv/bin
DATA ?= data

.PHONY: demo test results

demo: .venv-demo/ready
	.venv-demo/bin/emphasize apply examples/talk.pptx
	@echo "Open examples/talk.emphasized.pptx to see the result."

test: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

results: .venv/ready
	$(BIN)/emphasize analyze papers calibration --data $(DATA)
	cp analysis/papers.md docs/results.md
	cp analysis/calibration.png docs/images/

.venv-demo/ready: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

# The browser tests skip, and say so, where no Chromium can be had.
.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[dev]"
	-command -v chromium || command -v google-chrome || $(BIN)/playwright install chromium
	touch $@
