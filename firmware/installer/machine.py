"""The one way the installer touches the Pi: every change is announced, and can be taken back."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from yfj_device.errors import Unavailable


class Machine:
    """Files and commands under `root`. In a dry run, changes are only announced."""

    def __init__(self, root: Path = Path("/")) -> None:
        self.root = root
        self.dry_run = False
        self._undo: list[Callable[[], object]] = []

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read(self, name: str) -> str:
        """A file's text, or "" if there is none. Any bytes and line endings survive a write."""
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return ""

    def is_root(self) -> bool:
        return os.geteuid() == 0

    def execute(self, command: tuple[str, ...], quiet: bool) -> subprocess.CompletedProcess[str]:
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        environment["DEBIAN_FRONTEND"] = "noninteractive"
        return subprocess.run(
            command, cwd="/", env=environment, capture_output=quiet, text=True, check=False
        )

    def ask(self, *command: str) -> str:
        """What a command that changes nothing prints. It runs in a dry run too."""
        return self.execute(command, quiet=True).stdout.strip()

    def run(self, *command: str, mend: str = "see its message above") -> None:
        if self.announce(f"run {shlex.join(command)}"):
            status = self.execute(command, quiet=False).returncode
            if status:
                raise Unavailable(f"{Path(command[0]).name} failed with status {status}; {mend}")

    def write(self, name: str, text: str, mode: int = 0o644) -> bool:
        """Replaces a file in one step. False if it already held that text."""
        path = self.path(name)
        if path.is_file() and self.read(name) == text:
            return False
        if self.announce(f"write {name}"):
            self._remember(path)
            _put_file(path, text.encode(errors="surrogateescape"), mode)
        return True

    def link(self, name: str, target: str) -> None:
        path = self.path(name)
        if path.is_symlink() and path.readlink() == Path(target):
            return
        if self.announce(f"link {name} to {target}"):
            self._remember(path)
            _put_link(path, Path(target))

    def remove(self, name: str) -> None:
        path = self.path(name)
        if os.path.lexists(path) and self.announce(f"remove {name}"):
            self._remember(path)
            path.unlink()

    def remove_tree(self, name: str) -> None:
        """Unlike the rest, this cannot be taken back."""
        if self.path(name).exists() and self.announce(f"remove {name}"):
            shutil.rmtree(self.path(name))

    def remove_if_empty(self, name: str) -> None:
        if not self.dry_run:
            with suppress(OSError):
                self.path(name).rmdir()

    def flush(self) -> None:
        """Pulling the plug is how people switch the box off, so leave nothing in the cache."""
        if not self.dry_run:
            self.execute(("sync",), quiet=True)

    def announce(self, change: str) -> bool:
        """Says what comes next, and whether to really do it."""
        print(f"  would {change}" if self.dry_run else f"  {change}", flush=True)
        return not self.dry_run

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Puts back every file that was changed inside, if it does not get to the end."""
        self._undo = []
        try:
            yield
        except BaseException:
            for undo in reversed(self._undo):
                try:
                    undo()
                except OSError as error:
                    print(f"  could not put back a file: {error}")
            raise
        finally:
            self.flush()

    def _remember(self, path: Path) -> None:
        for folder in reversed(path.parents):
            if not folder.exists():
                folder.mkdir()
                self._undo.append(folder.rmdir)
        if path.is_symlink():
            self._undo.append(partial(_put_link, path, path.readlink()))
        elif path.exists():
            self._undo.append(partial(_put_file, path, path.read_bytes(), path.stat().st_mode))
        else:
            self._undo.append(partial(path.unlink, missing_ok=True))


def _put_file(path: Path, data: bytes, mode: int) -> None:
    with _replacing(path) as new:
        new.touch(mode)  # given at creation, because the boot partition is FAT and refuses chmod
        with new.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


def _put_link(path: Path, target: Path) -> None:
    with _replacing(path) as new:
        new.symlink_to(target)


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    new = path.with_name(f"{path.name}.yfj-new")
    new.unlink(missing_ok=True)
    try:
        yield new
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
