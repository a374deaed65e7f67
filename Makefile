PYTHON ?= python3
BIN := .venv/bin
ARGS ?=

.PHONY: run test proofread lint sounds languages pictures bench bench-room boot-test home-assistant clean

run: .venv/.run
	@$(BIN)/kiosk $(ARGS)

# Hundreds of tests start the cabinet, and would each compile it if the environment forbids caching.
test: .venv/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal $(ARGS)

proofread: .venv/.test
	EVERY_COMBINATION=1 $(BIN)/pytest -n auto tests/kiosk/screen/test_lettering_fits.py $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

sounds: .venv/.run
	$(BIN)/python tools/sounds.py assets/sounds

languages: .venv/.run
	$(BIN)/python -m tools.languages $(ARGS)

pictures: .venv/.test
	$(BIN)/python tools/pictures.py docs/pictures

bench: .venv/.test
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-room: .venv/.run
	$(BIN)/python -m benchmarks.room $(ARGS)

boot-test: .venv/.run
	$(BIN)/python -m tools.boot_test $(ARGS)

home-assistant: .venv/.run
	$(BIN)/python -m tools.home_assistant_trial $(ARGS)

clean:
	rm -rf .venv

# A Pi gets lgpio from apt, so its environment has to see the system's packages.
ON_PI := $(shell grep -qs "Raspberry Pi" /proc/device-tree/model && echo yes)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Card Cabinet needs Python 3.11 or later: make PYTHON=python3.11"; exit 2; }
	$(PYTHON) -m venv $(if $(ON_PI),--system-site-packages) .venv

INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable

.venv/.run: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@ .venv/.run
