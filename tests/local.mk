EXTRA_DIST += tests/cli tests/shaders tests/run-cli

check-cli: all
	$(srcdir)/tests/run-cli $(ONLY)

.PHONY: check-cli
