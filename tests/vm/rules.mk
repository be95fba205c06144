.PHONY: test-vm test-vm-play test-vm-power

VM_POWER := tests/vm/test_first_boot.py tests/vm/test_power.py

# The appliance on a real kernel in QEMU: see docs/testing.md. Two guests, a core each.
test-vm: $(READY)
	$(MAKE) --no-print-directory --jobs=2 --output-sync --keep-going test-vm-play test-vm-power

test-vm-play: $(READY)
	$(PY) -m pytest -v tests/vm $(addprefix --ignore=,$(VM_POWER)) $(ARGS)

test-vm-power: $(READY)
	$(PY) -m pytest -v $(VM_POWER) $(ARGS)
