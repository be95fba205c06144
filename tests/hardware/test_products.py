"""The committed lists, drawings and pictures are those of today's layouts."""

import csv
import re
import shutil
from html import unescape

import pytest

from hardware.tools import HARDWARE, harness, parts_list, products
from hardware.tools.wiring import lay_out
from yfj_device.layout import SHIPPED, load_layout

PAGES = [*HARDWARE.rglob("*.md"), *(HARDWARE.parent / "docs").glob("build*.md")]


@pytest.fixture(scope="module")
def everything():
    return products.every([load_layout(name) for name in SHIPPED])


def stale(these, folder=HARDWARE):
    return {product.name for product in products.stale(list(these), folder)}


def words_in(path):
    return {unescape(words) for words in re.findall(r">([^<>]+)</", path.read_text("utf-8"))}


def test_nothing_has_drifted(everything):
    assert stale(everything) == set(), "run `make hardware` and commit what it changes"


def test_no_generated_file_is_left_over(everything):
    files = (path for name in (*SHIPPED, "pictures") for path in (HARDWARE / name).rglob("*.*"))
    names = {path.relative_to(HARDWARE).as_posix() for path in files}
    assert names | {"card.pdf"} == {product.name for product in everything}


def test_a_moved_pin_is_drift(box8):
    moved = box8.layout._replace(buttons={**box8.layout.buttons, "1": 5, "2": 4})
    expected = ("README.md", "boards.svg", "schematic.svg", "wiring-pi.svg")
    assert stale(products.of_build(moved)) == {f"box8/{name}" for name in expected}


def test_a_longer_ring_is_drift(box8):
    longer = box8.layout._replace(ring=box8.layout.ring._replace(pixels=56))
    expected = {"box8/parts.csv", "box8/schematic.svg", "box8/print/crown.stl", "pictures/box8.png"}
    assert expected <= stale(products.of_build(longer))


def test_an_edited_or_missing_file_is_drift(everything, tmp_path):
    copy = shutil.copytree(HARDWARE, tmp_path / "hardware")
    (copy / "box13/parts.csv").write_text("edited")
    (copy / "card.pdf").unlink()
    assert stale(everything, copy) == {"box13/parts.csv", "card.pdf"}


def test_the_drawings_can_be_made_afresh(everything, need, tmp_path):
    need("dot", "graphviz")
    need("rsvg-convert", "librsvg2-bin")
    drawings = [x for x in everything if x.name.endswith((".svg", ".csv", ".pdf"))]
    for product in drawings:
        products.remake(product, tmp_path)
        if product.name.endswith(".svg"):
            assert words_in(tmp_path / product.name) == words_in(HARDWARE / product.name)
    assert stale(drawings, tmp_path) == set()


def test_the_wiring_diagrams_show_every_wire_that_leaves_a_board(circuit):
    wiring = lay_out(circuit)
    sheets = harness.sheets(circuit, wiring)
    assert sum(map(len, sheets.values())) == sum(wire.stock != "link" for wire in wiring.wires)
    for title, wires in sheets.items():
        words = words_in(HARDWARE / circuit.layout.name / f"wiring-{title}.svg")
        for wire in wires:
            assert {*wire.start, *wire.end} <= words


def test_the_parts_list_has_every_part_once(circuit):
    with (HARDWARE / circuit.layout.name / "parts.csv").open() as file:
        rows = list(csv.DictReader(file))
    listed = [(ref, row) for row in rows for ref in row["designator"].split()]
    for ref, part in circuit.parts.items():
        (row,) = (row for name, row in listed if name == ref)
        assert row["value"] == part.kind.value
        assert int(row["quantity"]) == len(row["designator"].split())


def test_box8_costs_about_130_dollars(box8):
    assert 120 < sum(line.price for line in parts_list.lines(box8, lay_out(box8))) < 140


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert targets
    assert [target for target in targets if not (page.parent / target).exists()] == []
