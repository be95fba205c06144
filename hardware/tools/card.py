"""The rules and controls on one page. It is drawn in millimetres, and fits A4 and US Letter."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from hardware.tools.svg import INK, line, page, shape, text
from yfj_device.settings.catalogue import CATALOGUE

WIDTH, HEIGHT, MARGIN = 210, 279, 14
CALL_FREEZE, FOUL_FREEZE = (CATALOGUE[f"rules.{kind}_freeze"].default for kind in ("call", "foul"))
RIGHT = WIDTH / 2 + 3
COLOURS = (
    (
        "RED",
        "#d92d20",
        f"Lost the call: frozen {CALL_FREEZE} s",
        "The holder if the call was right, the caller if it was wrong.",
    ),
    ("YELLOW", "#f5c400", f"Foul: frozen {FOUL_FREEZE} s", "Press yellow again first to name it."),
    ("GREEN", "#12a150", "Showed four of a kind: out and safe", "You can't go out while frozen."),
)
PLAY = {
    "Deal": (
        "Press your seat to join (3 players or more).",
        "Take four of one rank for each player.",
        "Shuffle, set one card aside unseen, add a joker.",
        "Shuffle and deal four each. Green starts.",
    ),
    "Play": (
        "No turns: swap cards as fast as you like.",
        "Collect four of a kind, show them, and you're out.",
        "Think you know who has the joker? Slam your",
        "seat, point, and say “You fuckin' joker!”",
        "Frozen? No swapping until your ring runs out.",
    ),
    "Finale": (
        "The last two shuffle their 8 cards and spread",
        "them face down. The box picks who flips first.",
        "Take turns; press your seat after a safe flip.",
        "Flip the joker (red, then your seat) and you",
        "lose, and finish the cup.",
    ),
}
RULES = {
    "Fouls": (
        "Swapping more than one card at a time",
        "Holding more than four cards",
        "Passing the joker straight back",
        "Holding fewer than three cards *",
        "Drinking with your right hand *",
        "Swearing (the call itself is fine) *",
        "Elbows on the table *",
        "Touching hands *",
        "* Special edition only, as are calls and freezes.",
    ),
    "Menu": (
        "Pauses the game. Yellow steps, green chooses.",
        "Wrong button? Choose Undo.",
        "Caught marking the joker? That loses the round:",
        "choose it in the menu, then press their seat.",
    ),
}


def draw() -> str:
    shapes = [
        text("You Fuckin' Joker", MARGIN, 26, 14, font_weight="bold"),
        shape("rect", x=MARGIN, y=33, width=WIDTH - 2 * MARGIN, height=26, rx=3, fill=INK),
        _centred("Slam your seat to call.", 44.5, 8.5, "white"),
        _centred("For anything else: a colour, then the seat it happens to.", 53.5, 6.2, "white"),
        *_colours(),
        line([(MARGIN, 126), (WIDTH - MARGIN, 126)], INK, 0.4),
        *_column(PLAY, MARGIN),
        *_column(RULES, RIGHT),
        line([(MARGIN, 251), (WIDTH - MARGIN, 251)], INK, 0.4),
        _centred(
            "The cup can hold anything. Water counts, and nobody has to drink.", 260, 5.2, INK
        ),
    ]
    return page(shapes, WIDTH, HEIGHT, "mm")


def _centred(words: str, y: float, size: float, colour: str) -> str:
    return text(words, WIDTH / 2, y, size, fill=colour, font_weight="bold", text_anchor="middle")


def _colours() -> Iterator[str]:
    x = MARGIN + 9
    for row, (name, colour, meaning, detail) in enumerate(COLOURS):
        y = 73 + 20 * row
        yield shape("circle", cx=x, cy=y, r=8.4, fill=colour)
        if name == "RED":
            yield from (
                line([(x - 3.4, y - d), (x + 3.4, y + d)], "white", 1.9) for d in (-3.4, 3.4)
            )
        elif name == "YELLOW":
            yield shape("path", d=f"M{x},{y - 5} l4.8,8.2 h-9.6 z", fill=INK)
        else:
            yield line([(x - 4, y + 0.4), (x - 1.2, y + 3.4), (x + 4, y - 3.4)], "white", 1.9)
        yield text(name, x + 13, y + 2.2, 6.2, font_weight="bold")
        yield text(meaning, x + 46, y - 0.6, 6.2, font_weight="bold")
        yield text(detail, x + 46, y + 5.6, 4.3)


def _column(sections: dict[str, tuple[str, ...]], x: float) -> Iterator[str]:
    y = 136.0
    for heading, rows in sections.items():
        yield text(heading, x, y, 6.2, font_weight="bold")
        if heading == "Menu":
            yield from (line([(x + 20, y - d), (x + 25, y - d)], INK, 0.9) for d in (0.4, 2.2, 4))
        for row in rows:
            y += 6
            yield text(row, x, y, 4)
        y += 12


def render(svg: str, path: Path) -> None:
    """As a PDF or a PNG, by the path's suffix."""
    command = ["rsvg-convert", f"--format={path.suffix[1:]}", f"--output={path}"]
    subprocess.run(command, input=svg.encode(), check=True)
