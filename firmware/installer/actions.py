"""Install, uninstall and make writable. Each checks first, and returns its closing words."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from firmware.installer import boot, checks, cmdline_txt, program
from firmware.installer.machine import Machine
from firmware.installer.places import CHECKOUT, CMDLINE, CURRENT, FILES, HOME, LINKS
from yfj_device.doctor import installed
from yfj_device.doctor.installed import DATA, LAYOUTS, SERVICE, SETUP, USER
from yfj_device.errors import Unavailable
from yfj_device.layout import DEFAULT, SHIPPED, load_layout
from yfj_device.textfile import read_text


def install(machine: Machine, choice: str | None, read_only: bool) -> str:
    model = checks.model(machine)
    choice = choice or _installed_layout(machine)
    layout = load_layout(choice)
    _refuse(checks.can_install(machine, layout))
    read_only = read_only or cmdline_txt.is_read_only(machine.read(CMDLINE))
    print(f"Installing the {layout.name} layout on a {model}. This takes a few minutes.")

    program.install_packages(machine, read_only)
    old, new = program.slots(machine)
    playing = _is_live(machine) and machine.ask("systemctl", "is-active", SERVICE) == "active"
    try:
        with machine.all_or_nothing():
            program.build(machine, new)
            _copy_files(machine, choice)
            machine.run("systemd-sysusers", "yfj.conf")
            # Now, because under a read-only root it could only be made in RAM.
            machine.run("install", "-d", "-o", USER, "-g", USER, "-m", "750", DATA)
            machine.link(CURRENT, new)
            for name, target in LINKS.items():
                machine.link(name, target)
            must_reboot = boot.configure(machine, model, layout, read_only) or not playing
            machine.flush()
            if _is_live(machine):
                machine.run("systemctl", "daemon-reload")
                action = "stop" if must_reboot else "restart"
                machine.run("systemctl", action, SERVICE, mend="see `journalctl -u yfj`")
    except BaseException:
        if playing:
            with suppress(Unavailable):
                machine.run("systemctl", "daemon-reload")
                machine.run("systemctl", "start", SERVICE)
        machine.remove_tree(f"{HOME}/{new}")
        raise
    machine.remove_tree(f"{HOME}/{old}")
    machine.flush()
    if must_reboot:
        return "Installed. Run `sudo reboot`, and the box starts in the lobby."
    return "Upgraded. The box is playing again, with its settings and scores."


def uninstall(machine: Machine) -> str:
    _refuse(checks.can_change_system(machine))
    if not any(machine.path(name).exists() for name in (SETUP, HOME)):
        return "The box is not installed here; nothing was changed."
    with machine.all_or_nothing():
        boot.restore(machine)
        for unit in (SERVICE, "yfj-gadget.service"):
            if _is_live(machine) and machine.ask("systemctl", "is-enabled", unit) == "enabled":
                machine.run("systemctl", "stop", unit)
        for name in (*LINKS, *FILES, SETUP):
            machine.remove(name)
    machine.remove_tree(HOME)
    for name in (*LINKS, *FILES, SETUP):
        folder = PurePosixPath(name).parent
        if folder.name.endswith((".service.d", ".timer.d", ".conf.d")) or name == SETUP:
            machine.remove_if_empty(str(folder))
    if _is_live(machine):
        machine.run("systemctl", "daemon-reload")
    if machine.ask("getent", "passwd", USER):
        # The next system user would get the same number, and with it these files.
        if machine.path(DATA).exists():
            machine.run("chown", "-R", "-h", "root:root", DATA)
        machine.run("userdel", USER)
    machine.flush()
    return f"Uninstalled; run `sudo reboot`. Settings and scores are still in {DATA}."


def make_writable(machine: Machine) -> str:
    _refuse(checks.can_change_boot_files(machine))
    with machine.all_or_nothing():
        boot.make_writable(machine)
    return "The root is writable from the next boot: run `sudo reboot`."


def _refuse(obstacles: Iterable[str]) -> None:
    if found := list(obstacles):
        raise Unavailable("\n".join(found))


def _is_live(machine: Machine) -> bool:
    """False in a card image that is being prepared in a chroot."""
    return machine.path("/run/systemd/system").is_dir()


def _installed_layout(machine: Machine) -> str:
    name = installed.layout_in(machine.read(SETUP)) or DEFAULT
    return name if name in SHIPPED else str(machine.path(name))


def _copy_files(machine: Machine, choice: str) -> None:
    for name, source in FILES.items():
        text = (CHECKOUT / source).read_text(encoding="utf-8")
        machine.write(name, text, 0o755 if name.endswith(".sh") else 0o644)
    layout = choice.lower()
    if layout not in SHIPPED:
        # The sandbox hides home folders, so the game reads a copy.
        stem = re.sub(r"[^A-Za-z0-9_-]", "_", Path(choice).stem)
        layout = f"{LAYOUTS}/{stem}.toml"
        machine.write(layout, read_text(Path(choice), 64 * 1024))
    note = "# To change this, run firmware/install.sh --layout: the boot files must follow."
    machine.write(SETUP, f"{note}\nYFJ_LAYOUT={layout}\n")
