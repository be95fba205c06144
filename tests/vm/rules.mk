.PHONY: test-vm test-vm-play test-vm-power

# The appliance on a real kernel in QEMU: see docs/testing.md. Two guests, a core each.
test-vm: $(READY)
	$(MAKE) --no-print-directory --jobs=2 --output-sync --keep-going test-vm-play test-vm-power

test-vm-play: $(READY)
	$(PY) -m pytest -v tests/vm --ignore=tests/vm/test_power.py $(ARGS)

test-vm-power: $(READY)
	$(PY) -m pytest -v tests/vm/test_power.py $(ARGS)
