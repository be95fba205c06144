"""The few SVG shapes that the board pictures and the table card are made of."""

from html import escape

FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
INK = "#1b1f27"


def shape(tag: str, words: str = "", /, **attributes: float | str) -> str:
    written = " ".join(
        f'{name.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag} {written}>{escape(words)}</{tag}>" if words else f"<{tag} {written}/>"


def text(words: str, x: float, y: float, size: float, **style: float | str) -> str:
    return shape("text", words, x=x, y=y, font_size=size, **{"fill": INK, **style})


def line(points: list[tuple[float, float]], colour: str, width: float) -> str:
    return shape(
        "polyline",
        points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points),
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def page(shapes: list[str], width: float, height: float, unit: str = "") -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}">'
    )
    paper = shape("rect", width=width, height=height, fill="white")
    return "\n".join([head, paper, *shapes, "</svg>\n"])
