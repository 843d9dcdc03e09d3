# The Makefile's targets for other people's software. See README.md in this folder.

OTHERS_NODE := .tools/compatibility/node
MEASURE := $(BIN)/python -m compatibility.measure

.PHONY: compatibility compatibility-check compatibility-lint compatibility-tools compatibility-upgrade

compatibility: $(READY) $(OTHERS_NODE)/ready node_modules/ready
	$(MEASURE) --write $(ARGS)

compatibility-check: $(READY) $(OTHERS_NODE)/ready node_modules/ready
	$(MEASURE) $(ARGS)

compatibility-lint: $(READY) $(OTHERS_NODE)/ready node_modules/ready
	$(MEASURE).packages check-types $(ARGS)

# The tests use the TypeScript SDK. A measurement installs the rest when it needs them.
compatibility-tools: $(READY) $(OTHERS_NODE)/ready
	$(MEASURE).packages install typescript-sdk

compatibility-upgrade: $(READY) $(OTHERS_NODE)/ready
	$(MEASURE).packages lock $(ARGS)

# Vercel's AI SDK needs Node 22. Without micromamba, the Node on PATH must be that new.
$(OTHERS_NODE)/ready:
	if command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --prefix "$(CURDIR)/$(@D)" -c conda-forge nodejs=22.22.3; \
	fi
	@PATH="$(CURDIR)/$(@D)/bin:$$PATH" node -e 'process.exit(Number(parseInt(process.versions.node) < 22))' || \
		{ echo "Node 22 or later is needed, or micromamba to install it." >&2; exit 1; }
	mkdir -p $(@D)
	touch $@
