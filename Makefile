PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint docs test-rllib test-trainers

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

# The pages and the schema that are generated from the code.
docs: .venv/has-test
	$(BIN)/python scripts/make/reference.py

# The RLlib example, and the environments' contracts on the older Gymnasium that RLlib pins.
test-rllib: .venv-rllib/has-rllib
	.venv-rllib/bin/python -m pytest tests/rllib tests/envs/test_checkers.py tests/envs/test_contracts.py \
		tests/envs/test_player.py tests/envs/test_vector.py tests/rosters/*/test_env.py

# The examples for BenchMARL, JAX and Minari, and for EPyMARL if EPYMARL names a clone whose needs are installed there.
test-trainers: .venv-trainers/has-trainers
	.venv-trainers/bin/python -m pytest tests/trainers tests/envs/test_torchrl.py

# These see the packages of .venv, so that only what a library adds or replaces is installed.
SITE := -c 'import site; print(site.getsitepackages()[0])'
define overlay
$(PYTHON) -m venv --clear $(@D)
echo "import site; site.addsitedir('$$($(BIN)/python $(SITE))')" > "$$($(@D)/bin/python $(SITE))/shared.pth"
endef

.venv-rllib/has-rllib: .venv/has-test
	$(overlay)
	$(@D)/bin/pip install 'ray[rllib]'
	touch $@

# BenchMARL also asks for torchvision, which only its videos need, and which may replace torch by a build of several GB.
.venv-trainers/has-trainers: .venv/has-test
	$(overlay)
	$(@D)/bin/pip install 'torchrl>=0.11,<0.12' hydra-core tqdm jax optax 'minari[create,hdf5]'
	$(@D)/bin/pip install --no-deps 'benchmarl>=1.5.2,<1.6'
	touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable '.[$*]'
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
