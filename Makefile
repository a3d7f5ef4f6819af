PYTHON ?= python3
BIN := .venv/bin
# Compiling every installed file takes minutes, so each is compiled when it is first imported.
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test lint

install: .venv/installed

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/hmgen demo

# One more process than CI has cores, since the cluster tests spend long waiting for a dead host.
test: install
	$(BIN)/pytest --quiet --numprocesses 3 --dist loadfile --no-loadscope-reorder

# mypy does not follow setup.cfg's package_dir, so it checks an installed copy.
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/lib build/tree
	$(INSTALL) --no-deps --target build/tree .
	cd build/tree && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../mypy hmgen
