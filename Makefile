PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

# An editable install has no use for the build hook, nor for all that the hook would install.
export HATCH_BUILD_NO_HOOKS = true

.PHONY: bottles test lint

bottles: $(VENV)/has-product
	$(BIN)/pysolve pour 10,5,6 --start 10,1,0 --goal 8,_,_

test: $(VENV)/has-test
	$(BIN)/pytest -q -n 2 --dist worksteal

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/has-product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/has-%: $(VENV)/has-product
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
