import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image
from report.samples import (
    AWKWARD,
    AWKWARD_SHOWN,
    BLOCKS,
    BOARD,
    BOTTLES,
    Awkward,
    graph_of,
    plan_of,
)

from pysolve.model.errors import InputError
from pysolve.puzzles.pour.puzzle import Pour
from pysolve.report.pictures import graph_picture, plan_picture
from pysolve.report.pictures.diagram import draw_diagram
from pysolve.report.pictures.sheet import new_sheet, text_width, wrapped


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def prose(svg):
    return " ".join(texts(svg))


@pytest.mark.parametrize("puzzle", [BOTTLES, BOARD, BLOCKS], ids=lambda puzzle: puzzle.family)
def test_a_plan_shows_each_move_and_the_verdict(puzzle):
    states, captions, verdict = plan_of(puzzle, graph_of(puzzle))
    shown = prose(plan_picture(puzzle, states, captions, verdict, "svg"))
    assert captions
    assert verdict in shown
    for number, caption in enumerate(captions, 1):
        assert f"Move {number} {caption}" in shown


def test_an_unsolvable_puzzle_shows_its_start():
    shown = prose(plan_picture(BOTTLES, [BOTTLES.start], [], "Unsolvable.", "svg"))
    assert "Unsolvable." in shown
    assert "Start" in shown
    assert "Move" not in shown


def test_a_long_plan_keeps_both_ends_and_counts_the_rest():
    puzzle = Pour((997, 1000), (0, 0), 500)
    shown = texts(plan_picture(puzzle, *plan_of(puzzle, graph_of(puzzle, ["tap"])), "svg"))
    assert {"Start", "Move 1", "Move 1994", "1,964 moves left out"} <= set(shown)
    assert sum(text.startswith("Move ") for text in shown) == 1994 - 1964


def test_the_bottle_graph_names_every_state_and_has_a_legend():
    graph = graph_of(BOTTLES)
    shown = texts(graph_picture(BOTTLES, graph, "svg"))
    assert {BOTTLES.state_line(state) for state in graph.states} <= set(shown)
    assert {"start", "goal", "shortest plan"} <= set(shown)
    assert "21 states and 78 moves. A shortest plan takes 7 moves." in shown


def test_no_labels_overlap_or_leave_the_bottle_graph():
    with new_sheet() as sheet:
        draw_diagram(sheet, BOTTLES, graph_of(BOTTLES), headed=True)
        sheet.save("svg")
        renderer = FigureCanvasAgg(sheet.figure).get_renderer()
        sheet.figure.draw(renderer)
        labels = [child for child in sheet.axes.get_children() if isinstance(child, Text)]
        labels += sheet.axes.get_legend().get_texts()
        boxes = [(t.get_text(), t.get_window_extent(renderer)) for t in labels if t.get_text()]
    assert len(boxes) > 21 + 7 + 9
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []
    assert all(0 < b.x0 < b.x1 < sheet.width and 0 < b.y0 < b.y1 < sheet.height for _, b in boxes)


def test_a_large_graph_is_summarised():
    shown = texts(graph_picture(BOARD, graph_of(BOARD), "svg"))
    assert "360 states and 840 moves. A shortest plan takes 4 moves." in shown
    assert {"44", "shortest plan"} <= set(shown)
    assert len(shown) < 60


@pytest.mark.parametrize("depth_limit", [0, 3, 15])
def test_an_incomplete_graph_says_so(depth_limit):
    graph = graph_of(BOARD, depth_limit=depth_limit)
    assert "Incomplete" in prose(graph_picture(BOARD, graph, "svg"))


def test_labels_stay_text():
    puzzle = Awkward((2, 1), (2, 0), 1)
    graph = graph_of(puzzle)
    strip = plan_picture(puzzle, graph.states, [AWKWARD], AWKWARD, "svg")
    assert texts(strip).count(AWKWARD_SHOWN) >= 4
    assert "".join(texts(graph_picture(puzzle, graph, "svg"))).count(AWKWARD_SHOWN) == 3


def test_svg_is_inlinable_and_the_same_under_any_settings_or_thread():
    def draw(_=None):
        return plan_picture(BOTTLES, [BOTTLES.start], [], "", "svg")

    first = draw()
    assert first.startswith(b"<svg ")
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "black"}):
        before = repr(matplotlib.rcParams)
        with ThreadPoolExecutor(3) as threads:
            assert set(threads.map(draw, range(3))) == {first}
        assert repr(matplotlib.rcParams) == before


def test_png_is_a_picture():
    image = Image.open(io.BytesIO(graph_picture(BLOCKS, graph_of(BLOCKS), "png")))
    assert image.format == "PNG"
    assert len(image.getcolors(2**24)) > 10


def test_libraries_load_late_and_quietly(tmp_path):
    code = """
import sys
from pysolve.report.pictures import plan_picture
assert not {"matplotlib", "networkx", "jinja2"} & set(sys.modules)
from report.samples import Awkward
plan_picture(Awkward((2, 1)), [(2, 0)], [], "", "png")
assert "matplotlib.pyplot" not in sys.modules
"""
    (tmp_path / "file").touch()
    unwritable = {"MPLCONFIGDIR": str(tmp_path / "file" / "cache")}
    environment = os.environ | unwritable | {"PYTHONPATH": str(Path(__file__).parents[1])}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("text", ["", "pour 5 from jug 1 into jug 2", "W" * 500, "i Wm " * 200])
def test_wrapped_text_fits(text):
    with new_sheet():
        lines = wrapped(text, 100, 9, most_lines=4)
        assert all(text_width(line, 9) <= 100 for line in lines)
    assert " ".join(lines) == text or (len(lines) <= 4 and lines[-1].endswith("…"))


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match=r"\.svg or \.png"):
        graph_picture(BOTTLES, graph_of(BOTTLES), "gif")
