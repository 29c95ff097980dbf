PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/has-train
	$(BIN)/hb train demo --out runs/demo --resume
	$(BIN)/hb match runs/demo/policy.safetensors utility --scenario skirmish --record runs/demo/match.replay
	$(BIN)/hb watch runs/demo/match.replay --out runs/demo/match.html

# Pytest ends by listing what it skipped and why, such as the browser tests where there is no Chromium.
test: lint
	$(BIN)/pytest

lint: .venv/has-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable '.[$*]'
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
