BIN := .venv/bin
UV := $(shell command -v uv || echo .uv/bin/uv)

.PHONY: setup demo test test-system test-live lint constraints bench fuzz

setup: .venv/installed
	@$(BIN)/python -m compileall -q mage_project wayhouse
	@$(BIN)/wayhouse db install

demo: setup
	@$(BIN)/wayhouse demo

test: lint
	$(BIN)/pytest -n 2 --dist loadfile -m "not system"

test-system: setup
	$(BIN)/pytest -m system

# Downloads from the publishers themselves, or from where TAXI_URL and its like point.
test-live: setup
	$(BIN)/pytest -v tests/live/publishers.py

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: setup
	$(UV) pip install --quiet --python .venv atheris
	for target in pneuma fixed_width tolls air_csv air_json; do \
		$(BIN)/python -m tests.fuzzing $$target 180 || exit 1; \
	done

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

constraints: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate pyproject.toml -o constraints.txt

# Byte-compiled, because Mage starts four times slower without.
.venv/installed: pyproject.toml constraints.txt | $(UV)
	@if [ "$$(uname -sm)" = "Linux aarch64" ] && ! { command -v cc && command -v cargo; } >/dev/null; then \
		echo "On Linux arm64, pgpq and psutil are built from source." \
			"Install a C compiler, and Rust 1.85 or later (https://rustup.rs)." >&2; \
		exit 1; \
	fi
	$(UV) venv --quiet --allow-existing --python 3.11 .venv
	$(UV) pip install --quiet --python .venv --compile-bytecode -c constraints.txt -e ".[dev]"
	@touch $@

.uv/bin/uv:
	python3 -m pip install --quiet --target .uv uv || \
		curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL=.uv/bin sh
