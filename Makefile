# Each target does its own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist loadgroup --maxprocesses 4

CSS_FORMAT := $(BIN)/css-beautify --indent-size 2 --end-with-newline --space-around-combinator \
	--preserve-newlines --replace

.PHONY: run test test-all test-firefox test-webkit lint format benchmark

run: .venv/with-nothing
	$(BIN)/upcard $(ARGS)

test: .venv/with-test
	$(PYTEST) -m "not long" $(ARGS)

test-all: .venv/with-test
	$(PYTEST) $(ARGS)

test-firefox: .venv/with-test .venv/old-playwright
	PYTHONPATH=.venv/old-playwright TEST_BROWSER=firefox $(PYTEST) $(or $(ARGS),tests/browser)

test-webkit: .venv/with-test .venv/selenium
	PYTHONPATH=.venv/selenium xvfb-run --auto-servernum $(BIN)/pytest tests/browser/on_webkit.py $(ARGS)

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --check
	@# The CSS formatter cannot check, so it formats a copy.
	rm -rf .venv/css && cp -R static/css .venv/css
	find .venv/css -name '*.css' | xargs $(CSS_FORMAT) >/dev/null
	diff -ru static/css .venv/css

format: .venv/with-lint
	$(BIN)/ruff format .
	find static/css -name '*.css' | xargs $(CSS_FORMAT) >/dev/null
	$(BIN)/djlint templates --reformat --quiet || true

benchmark: .venv/with-test
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Upcard needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Later ones send a command that Debian's Firefox does not know.
.venv/old-playwright: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --target $@ 'playwright==1.60.*'

.venv/selenium: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --target $@ 'selenium>=4.30,<5'

.venv/with-nothing: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
