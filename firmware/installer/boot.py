"""Writes the two boot files, each with a backup that boots without the box's edits."""

from difflib import unified_diff

from firmware.installer import cmdline_txt, config_txt
from firmware.installer.machine import Machine
from firmware.installer.places import BACKUP, CMDLINE, CONFIG
from yfj_device.layout import Layout


def configure(machine: Machine, model: str, layout: Layout, read_only: bool) -> bool:
    """True if either file changed, which takes a reboot."""
    config, cmdline = _without_edits(machine)
    machine.write(CONFIG + BACKUP, config)
    machine.write(CMDLINE + BACKUP, cmdline)
    needs_uart_pins = bool(config_txt.pins_of(layout) & config_txt.UART_PINS)
    changed = [
        _write(machine, CONFIG, config_txt.edited(config, model, layout, read_only)),
        _write(machine, CMDLINE, cmdline_txt.edited(cmdline, needs_uart_pins, read_only)),
    ]
    return any(changed)


def restore(machine: Machine) -> None:
    config, cmdline = _without_edits(machine)
    _write(machine, CONFIG, config)
    _write(machine, CMDLINE, cmdline)
    machine.remove(CONFIG + BACKUP)
    machine.remove(CMDLINE + BACKUP)


def make_writable(machine: Machine) -> None:
    _write(machine, CMDLINE, cmdline_txt.writable(machine.read(CMDLINE)))


def _without_edits(machine: Machine) -> tuple[str, str]:
    return (
        config_txt.restored(machine.read(CONFIG)),
        cmdline_txt.restored(machine.read(CMDLINE), machine.read(CMDLINE + BACKUP)),
    )


def _write(machine: Machine, name: str, text: str) -> bool:
    """Writes a boot file and shows the lines that differ."""
    differences = unified_diff(machine.read(name).splitlines(), text.splitlines(), n=0)
    changed = machine.write(name, text)
    for line in list(differences)[2:]:
        if not line.startswith("@@"):
            print(f"      {line.encode(errors='replace').decode()}")
    return changed
