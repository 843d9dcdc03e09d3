PYTHON ?= python3
PORT ?= 8000
BASE ?= main
BIN := .venv/bin
OLDER_SDKS := 0.125.0 1.17.0
READY := .venv/ready
FORMATTED := '**/*.js' '**/*.mjs' '**/*.cjs' '**/*.css'
# Many tests wait for a timeout or a retry, so three workers keep two cores busy.
PYTEST := $(BIN)/pytest -n 3 --dist worksteal
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode
PACK := $(BIN)/python -m streamref.browser.packing

# Many images set this. The tests start Python thousands of times, and each would compile again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve setup site playground test test-exhaustive lint format lint-workflows tools sdks update diff newest benchmarks lock

# Without npm or a network, the site is built all the same.
TRY_PLAYGROUND = $(PACK) || echo "The site will have no playground, and an inspector for its examples only. Run 'make playground' to add both." >&2

serve: $(READY)
	@$(TRY_PLAYGROUND)
	$(BIN)/streamref serve --port $(PORT)

setup: $(READY)

site: $(READY)
	@$(TRY_PLAYGROUND)
	$(BIN)/streamref build

# Fetches and packs what runs Python in a page. It does nothing while the locks are unchanged.
playground: $(READY)
	$(PACK)

test: $(READY)
	@$(TRY_PLAYGROUND)
	$(PYTEST) -m "not exhaustive" $(ARGS)

# The slow rest: every page in every mode, rare cases, older SDKs, the corpus, installs.
test-exhaustive: tools
	$(PYTEST) -m exhaustive $(ARGS)

lint: $(READY) node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx eslint .
	npx prettier --check $(FORMATTED)
	npx tsc

format: $(READY) node_modules/ready
	$(BIN)/ruff format .
	npx prettier --write --log-level warn $(FORMATTED)

lint-workflows: $(READY) .tools/actionlint/bin/actionlint
	.tools/actionlint/bin/actionlint
	$(BIN)/zizmor --offline .github

tools: $(READY) sdks node_modules/ready playground .tools/zensical/ready compatibility-tools

sdks: $(OLDER_SDKS:%=.sdks/%/ready)

# Rewrites every stored result: snippet output, SDK behaviour, the schema.
update: $(READY) sdks
	$(BIN)/pytest -m stored --update $(ARGS)

diff: $(READY)
	@$(BIN)/streamref diff "$(BASE)"

# Drift, the snippets and the playground against the newest SDK, in an environment of its own.
newest: export STREAMREF_PLAYGROUND_LOCK = .sdks/newest/requirements.lock
newest:
	$(PYTHON) -m venv --clear .sdks/newest
	.sdks/newest/bin/pip install --quiet -e '.[dev]'
	.sdks/newest/bin/pip freeze --exclude-editable > $(STREAMREF_PLAYGROUND_LOCK)
	status=0; .sdks/newest/bin/streamref drift || status=1; \
	.sdks/newest/bin/pytest tests/snippets -k 'test $(OLDER_SDKS:%=and not %)' || status=1; \
	.sdks/newest/bin/python -m streamref.browser.packing \
		&& .sdks/newest/bin/pytest tests/browser/test_run_buttons.py -k first_click || status=1; \
	exit $$status

benchmarks: $(READY) playground
	$(BIN)/python benchmarks/tool_input_speed.py $(ARGS)
	$(BIN)/python benchmarks/check_speed.py $(ARGS)
	$(BIN)/python benchmarks/fixture_speed.py $(ARGS)
	$(BIN)/python benchmarks/watch_speed.py $(ARGS)
	$(BIN)/python benchmarks/playground_speed.py $(ARGS)
	$(BIN)/python benchmarks/build_speed.py

lock: $(READY)
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock $(ARGS)

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps -e .
	touch $@

.sdks/%/ready: $(READY)
	$(PYTHON) -m venv --without-pip .sdks/$*
	grep -v '^anthropic==' requirements.lock > .sdks/$*/constraints.txt
	$(INSTALL) --python .sdks/$* -c .sdks/$*/constraints.txt anthropic==$* fastapi uvicorn -e .
	touch $@

.tools/zensical/ready: $(READY)
	$(PYTHON) -m venv --without-pip .tools/zensical
	$(INSTALL) --python .tools/zensical -c requirements.lock zensical==0.1.6 -e .
	touch $@

node_modules/ready: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

.tools/actionlint/bin/actionlint:
	if command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --prefix "$(CURDIR)/.tools/actionlint" -c conda-forge actionlint=1.7.12; \
	else \
		GOBIN="$(CURDIR)/.tools/actionlint/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12; \
	fi

include compatibility/targets.mk
