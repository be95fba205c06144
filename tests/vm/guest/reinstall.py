"""Runs in the guest: the real installer, but with the game copied and not built again by pip,
which would take ten minutes here. With BROKEN set, the copy cannot start."""

import os
import sys
from pathlib import Path

from firmware.installer import program
from firmware.installer.__main__ import main
from firmware.installer.machine import Machine


def copy(machine, slot):
    old, new = Path("/opt/yfj/current").resolve(), Path("/opt/yfj", slot)
    machine.run("cp", "-al", str(old), str(new))
    script = new / "bin/yfj"
    text = "#!/bin/false\n" if "BROKEN" in os.environ else script.read_text()
    machine.write(str(script), text.replace(f"{old}/", f"{new}/"), 0o755)


program.build = copy
sys.exit(main(sys.argv[1:], Machine()))
