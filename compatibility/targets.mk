# The Makefile's targets for other people's clients and gateways. See README.md in this folder.

OTHERS := .tools/compatibility
WITH_NODE := PATH="$(CURDIR)/$(OTHERS)/node/bin:$$PATH"
MEASURE := $(BIN)/python -m compatibility.measure

.PHONY: compatibility compatibility-check compatibility-lint compatibility-tools compatibility-upgrade

compatibility: compatibility-tools
	$(MEASURE) --write $(ARGS)

compatibility-check: compatibility-tools
	$(MEASURE) $(ARGS)

# The types that only the installed libraries can check. `make lint` does the rest.
compatibility-lint: compatibility-tools node_modules/ready
	$(BIN)/mypy --python-executable $(OTHERS)/clients/bin/python --cache-dir $(OTHERS)/mypy compatibility/clients
	npx tsc --project compatibility

compatibility-tools: $(OTHERS)/clients/ready $(OTHERS)/litellm/ready compatibility/node_modules/ready

compatibility-upgrade: $(READY) $(OTHERS)/node/ready
	for name in clients litellm; do \
		$(BIN)/uv pip compile compatibility/$$name.in --upgrade --universal --python-version 3.11 \
			--no-header --no-annotate --quiet --output-file compatibility/$$name.lock || exit; \
	done
	cd compatibility && $(WITH_NODE) npm install --package-lock-only --save-exact --no-audit --no-fund \
		@ai-sdk/anthropic@latest @anthropic-ai/sdk@latest @musistudio/llms@latest ai@latest

# Each run of a client starts Python anew, so the bytecode is compiled once, here.
$(OTHERS)/clients/ready $(OTHERS)/litellm/ready: $(OTHERS)/%/ready: compatibility/%.lock | $(READY)
	$(BIN)/python -m venv --clear --without-pip $(@D)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(@D)/bin/python -r $<
	touch $@

compatibility/node_modules/ready: compatibility/package-lock.json $(OTHERS)/node/ready
	cd compatibility && $(WITH_NODE) npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# Vercel's AI SDK needs Node 22. Without micromamba, the Node on PATH must be that new.
$(OTHERS)/node/ready:
	if command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --prefix "$(CURDIR)/$(@D)" -c conda-forge nodejs=22.22.3; \
	fi
	@$(WITH_NODE) node -e 'process.exit(Number(parseInt(process.versions.node) < 22))' || \
		{ echo "Node 22 or later is needed, or micromamba to install it." >&2; exit 1; }
	mkdir -p $(@D)
	touch $@
