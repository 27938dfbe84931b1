PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint faults wine bench

run: .venv/.run
	@$(BIN)/tracker

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports

# The long versions of the fault and fuzz tests.
faults: .venv/.dev
	TRACKER_LONG=1 $(BIN)/pytest -q -n auto tests/faults tests/files tests/terminal tests/house_rules \
		tests/rules/written

# The shell and the saves, on Python for Windows.
wine: .venv/.dev
	.ci/wine tests/cli tests/storage tests/terminal/test_keyboard.py

bench: .venv/.dev
	$(BIN)/python -m benchmarks.terminal
	$(BIN)/python -m benchmarks.bestiary
	$(BIN)/python -m benchmarks.simulation
	$(BIN)/python -m benchmarks.campaign
	$(BIN)/python -m benchmarks.maps
	$(BIN)/python -m benchmarks.rounds
	$(BIN)/python -m benchmarks.traits
	$(BIN)/python -m benchmarks.seats
	$(BIN)/python -m benchmarks.tactics
	$(BIN)/python -m benchmarks.crowds
	$(BIN)/python -m benchmarks.estimates

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.run
