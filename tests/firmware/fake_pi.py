"""A stock Raspberry Pi OS in a folder, whose commands are recorded and not run."""

import shutil
import subprocess
from pathlib import Path

from firmware.installer.__main__ import main
from firmware.installer.machine import Machine

STOCK = Path(__file__).parent / "stock"
BOARDS = {
    "Zero 2 W": "Raspberry Pi Zero 2 W Rev 1.0",
    "Pi 4": "Raspberry Pi 4 Model B Rev 1.5",
    "Pi 5": "Raspberry Pi 5 Model B Rev 1.0",
}


class FakePi(Machine):
    def __init__(self, root, model="Zero 2 W", release="bookworm"):
        super().__init__(root)
        self.commands = []
        self.fail_on = None  # a word of the command that is to fail
        self.packages = set()
        self.playing = False
        self.superuser = True
        shutil.copytree(STOCK, self.path("/boot/firmware"))
        for overlay in ("dwc2", "spi0-0cs", "spi0-1cs", "spi1-1cs"):
            self.put(f"/boot/firmware/overlays/{overlay}.dtbo", "")
        self.put("/proc/device-tree/model", BOARDS[model] + "\0")
        self.put("/proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        self.put("/etc/os-release", f"ID=debian\nVERSION_CODENAME={release}\n")
        for folder in ("/run/systemd/system", "/opt", "/var/lib"):
            self.path(folder).mkdir(parents=True)

    def install(self, *arguments):
        return main([str(argument) for argument in arguments], self)

    def put(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(text.encode() if isinstance(text, str) else text)

    def append(self, name, text):
        self.put(name, self.read(name) + text)

    def files(self):
        return {
            f"/{path.relative_to(self.root)}": (
                str(path.readlink()) if path.is_symlink() else path.read_bytes()
            )
            for path in self.root.rglob("*")
            if path.is_symlink() or path.is_file()
        }

    def ran(self, *words):
        return [command for command in self.commands if set(words) <= set(command)]

    def is_root(self):
        return self.superuser

    def execute(self, command, quiet):
        if quiet:
            return subprocess.CompletedProcess(command, 0, self._answer(command))
        self.commands.append(command)
        if self.fail_on in command:
            return subprocess.CompletedProcess(command, 1)
        if "venv" in command:
            Path(command[-1], "bin").mkdir(parents=True)
        elif "pip" in command:
            assert Path(command[-1], "yfj_device/layouts/box8.toml").exists()
            Path(command[0]).with_name("yfj").write_text("the game")
        elif command[0] == "apt-get":
            self.packages |= set(command)
        elif command[:2] == ("systemctl", "stop"):
            self.playing = False
        return subprocess.CompletedProcess(command, 0)

    def _answer(self, command):
        match command:
            case ("dpkg-query", *names):
                return "\n".join(f"{name} installed" for name in names if name in self.packages)
            case ("systemctl", "is-active", _):
                return "active" if self.playing else "inactive"
            case ("systemctl", "is-enabled", unit):
                return "enabled" if self.path(f"/etc/systemd/system/{unit}").exists() else ""
            case ("getent", "passwd", _):
                return "yfj:x:990" if self.ran("systemd-sysusers") else ""
        return ""
