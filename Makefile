PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
# pip must not read the lines that are piped to `make demo`.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt </dev/null
# Uncompiled code costs each command seconds where Python may not cache bytecode. pip would compile on one core, the
# libraries' own tests too, and would leave out an editable install. A library may ship a file that does not compile.
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j 0 -x /tests/ .venv/lib/*/site-packages; \
	$(BIN)/python -m compileall -q core adapters tools agents bot examples/demo

.PHONY: demo test test-all lint

demo: .venv/.installed
	@rm -rf .sayso/demo
	@$(BIN)/sayso demo --state .sayso/demo $(ARGS)

test: .venv/.installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal -m "not slow" $(ARGS)

test-all: .venv/.installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p sayso -p benchmarks
	for tools in examples/*/tools; do (cd $$tools/.. && MYPYPATH=$(CURDIR)/.typing $(CURDIR)/$(BIN)/mypy --strict \
		--cache-dir $(CURDIR)/.mypy_cache/examples -p tools) || exit 1; done
	PYTHONPATH=.typing $(BIN)/lint-imports

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "sayso needs Python 3.11 or newer. Name one with PYTHON=..." >&2; exit 1; }
	@$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing sayso into .venv, which takes a minute or two ..." >&2
	@$(INSTALL) --editable .
	@$(COMPILE)
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing sayso and its test tools into .venv ..." >&2
	@$(INSTALL) --editable ".[dev]"
	@$(COMPILE) tests benchmarks
	@touch .venv/.installed $@
