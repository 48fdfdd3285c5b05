PYTHON ?= python3
BIN := .venv/bin
DATA ?= data
# A process a core, each on one thread. An idle one takes over another's remaining tests.
PYTEST := -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal

.PHONY: demo test test-core results missing-rows

demo: .venv-demo/ready
	.venv-demo/bin/emphasize apply examples/talk.pptx
	@echo "Open examples/talk.emphasized.pptx to see the result."

test: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/python $(PYTEST)

test-core: .venv-core/ready
	OMP_NUM_THREADS=1 .venv-core/bin/python $(PYTEST)

results: .venv/ready
	$(BIN)/emphasize analyze papers calibration --data $(DATA)
	cp analysis/papers.md docs/results.md
	cp analysis/calibration.png docs/images/

# The papers' rows that need XLNet or ELMo (in data/elmo), and the rest of the slides paper's Table 8.
MISSING_RECIPES := recipes/slides/slides-baseline.toml $(sort $(wildcard \
	recipes/slides/*-bilstm*.toml recipes/slides/*-xlnet*.toml recipes/slides/sentences-roberta*.toml))
TRAIN = $(BIN)/emphasize train --data $(DATA) $(TRAIN_OPTIONS)

missing-rows: .venv/ready
	$(BIN)/emphasize data fetch --data $(DATA)
	$(BIN)/python -m spacy download en_core_web_sm
	$(BIN)/emphasize train recipes/keyphrases.toml --data $(DATA)
	for recipe in $(MISSING_RECIPES); do $(TRAIN) $$recipe || exit; done
	$(TRAIN) recipes/short.toml --variant 'xlnet-*'
	$(MAKE) results

.venv-demo/ready: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

.venv-core/ready: pyproject.toml
	$(PYTHON) -m venv .venv-core
	.venv-core/bin/pip install --quiet --editable ".[test]"
	touch $@

# Torch is the tested version where the platform has it, and else any that `train` allows.
# The browser tests skip, and say so, where no Chromium can be had.
.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0 || echo "Taking another version of torch."
	$(BIN)/pip install --quiet --editable ".[dev]"
	-command -v chromium || command -v google-chrome || $(BIN)/playwright install chromium
	touch $@
