"""`yfj sim` as a process, and Chromium to look at it."""

import contextlib
import shutil
import subprocess
import sys
import time

from playwright.sync_api import sync_playwright

PATIENCE = 60  # seconds, on a machine that may be very busy
YFJ = (sys.executable, "-m", "yfj_device")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
NO_BROWSER = "needs Chromium on PATH (`apt install chromium`), or `playwright install chromium`"
_OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def until(look, wanted=True):
    """Waits for `look()` to give what is wanted."""
    deadline = time.monotonic() + PATIENCE
    while (seen := look()) != wanted:
        assert time.monotonic() < deadline, f"waited for {wanted!r}, but last saw {seen!r}"
        time.sleep(0.02)


class Simulator:
    def __init__(self, folder, *options, settings="", command=YFJ, port=0):
        self.console, self._log = folder / "console", folder / "log"
        (folder / "settings.toml").write_text(settings, encoding="utf-8")
        options = ["--no-browser", "--data", folder, *options]
        if port is not None:
            options += ["--port", port]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "sim", *map(str, options)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=folder,
            )
        self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.log
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    @property
    def log(self):
        return self._log.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


@contextlib.contextmanager
def chromium():
    """Gives None if there is none."""
    with sync_playwright() as playwright:
        found = map(shutil.which, (*BROWSERS, playwright.chromium.executable_path))
        path = next(filter(None, found), None)
        yield path and playwright.chromium.launch(executable_path=path, args=list(_OFFLINE))
