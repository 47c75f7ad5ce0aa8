PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install run test lint format bench lock check-install

install: $(INSTALLED)

# Installing also compiles these packages, and a compiled module hides any later change to its source.
COMPILED := $(wildcard backend/kabe_engine/kinds/*/solver/compiled/*.py)

$(INSTALLED): pyproject.toml requirements.lock hatch_build.py $(COMPILED)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable '.[cluster,scan,dev]'
	touch $@

# make run ARGS="--port 8080"
run: install
	$(BIN)/kabe serve $(ARGS)

# make test ARGS="tests/rules"
# Files keep their order, so that each process starts a folder's browser and server only once.
test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

# make bench CORPUS=puzzles.jsonl PEERS="./one './other --flag'"
bench: install
	set -- $(PEERS); for peer do set -- "$$@" --peer "$$peer"; shift; done; \
	$(BIN)/python -m benchmarks.solve $(CORPUS) "$$@" $(ARGS)

# Installs Kabe outside the checkout, from a wheel and from a git URL, and uses it.
check-install: install
	$(BIN)/python -m tests.check_install

# Pins the newest versions that pyproject.toml allows.
lock:
	rm -rf build/lock && $(PYTHON) -m venv build/lock
	build/lock/bin/python -m pip install --quiet '.[cluster,scan,dev]'
	build/lock/bin/python -m pip freeze --exclude kabe > requirements.lock
