"""Retakes docs/round.png from a real round: `python -m tests.sim.picture`."""

import sys
import tempfile
from pathlib import Path

from tests.sim.simulator import NO_BROWSER, Simulator, chromium, until, visit

PICTURE = Path(__file__).parents[2] / "docs" / "round.png"
NAMES = ("Ann", "Bob", "Zoë", "Kofi", "Priya", "Nikos", "Mei", "Sam")
SIZE = {"width": 1280, "height": 720}


def play(sim, page):
    """Nikos is out, Kofi and Mei are frozen, and Ann has just beaten Zoë to a call."""

    def rule(*keys):
        for key in keys:
            page.keyboard.press(key, delay=30)
        page.wait_for_timeout(2500)  # until that colour is heard again

    for seat in range(1, len(NAMES) + 1):
        page.keyboard.press(str(seat))
    page.keyboard.press("g", delay=30)
    sim.expect(phase="play")
    rule()
    rule("g", "6")
    rule("2", "r", "4")
    page.wait_for_timeout(5000)
    rule("7", "r", "7")
    page.wait_for_timeout(1500)
    page.keyboard.press("1", delay=20)
    page.keyboard.press("3")
    sim.expect(caller=1, out=[6])
    until(lambda: list(sim.status("frozen")), ["4", "7"])
    page.wait_for_timeout(1200)


def main():
    names = "".join(f'{seat} = "{name}"\n' for seat, name in enumerate(NAMES, 1))
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Simulator(Path(folder), settings=f"[names]\n{names}") as sim,
    ):
        if not browser:
            sys.exit(f"The picture {NO_BROWSER}")
        page = visit(browser.new_page(viewport=SIZE, device_scale_factor=1.25), sim.url)
        play(sim, page)
        page.screenshot(path=PICTURE)
    print(PICTURE)


if __name__ == "__main__":
    main()
