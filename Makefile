# The newest installed, unless one is named. The style is clang-format 22's.
CLANG_FORMAT ?= $(shell ls -v /usr/bin/clang-format* | grep -E 'format(-[0-9]+)?$$' | tail -n 1)
FORMATTED = $(shell find include examples tests benches crates -type f \
	\( -name '*.[hmc]' -o -name '*.mm' -o -name '*.cpp' \) 2>/dev/null)
PYTHON = $(wildcard debugger/*.py debugger/*/*.py)
VENV = target/venv

.PHONY: demo test bench bench-commands lint format deb test-packages
.NOTPARALLEL:

# Builds isakit and runs an example.
demo:
	@scripts/install-packages demo
	cargo build --locked --release --package isakit
	target/release/isakit run examples/object-sizes.m

test: lint
	cargo test --locked --workspace -- --quiet

lint: test-packages $(if $(PYTHON),$(VENV)/bin/mypy)
	cargo fmt --all --check
	@echo "$(CLANG_FORMAT) --dry-run --Werror ..."
	@$(CLANG_FORMAT) --dry-run --Werror $(FORMATTED)
	cargo clippy --locked --workspace --all-targets -- --deny warnings
ifneq ($(PYTHON),)
	$(VENV)/bin/ruff check --no-cache .
	$(VENV)/bin/ruff format --no-cache --check debugger
	$(VENV)/bin/mypy --strict --config-file debugger/mypy.ini --cache-dir target/mypy debugger
endif

format: $(if $(PYTHON),$(VENV)/bin/mypy)
	cargo fmt --all
	@$(CLANG_FORMAT) -i $(FORMATTED)
	$(if $(PYTHON),$(VENV)/bin/ruff format --no-cache debugger)

# docs/benchmarks.md describes the variables.
bench:
	@scripts/install-packages bench
	cargo bench --locked --package isakit --bench peers -- $(ONLY) \
		$(if $(LIBOBJC2),--libobjc2 "$(LIBOBJC2)") $(if $(OBJFW),--objfw "$(OBJFW)") \
		$(if $(ROUNDS),--rounds $(ROUNDS)) $(if $(TABLE),--table "$(TABLE)") $(if $(CHART),--chart "$(CHART)")

bench-commands: test-packages
	cargo bench --locked --package isakit --bench commands -- $(ONLY)

# Leaves a Debian package in target/.
deb:
	@scripts/install-packages demo
	cargo build --locked --release --package isakit
	scripts/make-deb target/release/isakit target

test-packages:
	@scripts/install-packages test

$(VENV)/bin/mypy:
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet 'ruff==0.17.*' 'mypy==2.5.*'
