PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: site test lab bench lint outputs

site: $(READY)
	$(BIN)/python -m nwod publish

test: $(READY)
	$(BIN)/python -m pytest

lab: $(READY)
	$(BIN)/python -m nwod lab $(LAB_OPTIONS)

bench: $(READY)
	$(BIN)/python -m benchmarks

lint: $(READY)
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings .

outputs: $(READY)
	$(BIN)/python scripts/save_outputs.py

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'nwod needs Python 3.11 or newer. Name one: make PYTHON=python3.12'; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	touch $@
