import csv
import io
import re
from xml.etree import ElementTree

import networkx
import pytest
from report.samples import AWKWARD, AWKWARD_SHOWN, BOTTLES, Awkward, graph_of

from pysolve.model.graph import StateGraph
from pysolve.report.pictures import comparison_export, graph_export, to_networkx

LOOK_ALIKES = StateGraph(
    [(10, 1, 0), (10, 1, 0)], [0, 1], [(0, 1, "wait"), (0, 1, 'say("<&>")')], frozenset(), [], False
)


def row(puzzle="p", solver="bfs", status="solved", length=7, seconds=0.25):
    values = puzzle, solver, status, length, seconds, None, "21 states"
    keys = "puzzle", "solver", "status", "length", "seconds", "peak_mb", "work"
    return dict(zip(keys, values, strict=True))


def test_networkx_nodes_are_the_states():
    graph = to_networkx(BOTTLES, graph_of(BOTTLES))
    assert (len(graph), graph.number_of_edges()) == (21, 78)
    assert networkx.shortest_path_length(graph, (10, 1, 0), (8, 0, 3)) == 7
    goal = {"state": (8, 0, 3), "label": "8,0,3", "depth": 7, "start": False, "goal": True}
    assert graph.nodes[8, 0, 3] == goal


def test_states_that_look_alike_and_parallel_actions_stay_apart():
    graph = to_networkx(BOTTLES, LOOK_ALIKES)
    assert list(graph.edges(data="action")) == LOOK_ALIKES.edges


def test_graphml_reads_back():
    graph = networkx.parse_graphml(graph_export(Awkward((10, 5, 6)), LOOK_ALIKES, "graphml"), int)
    assert list(graph.edges(data="action")) == LOOK_ALIKES.edges
    assert graph.nodes[0] == {"label": AWKWARD_SHOWN, "depth": 0, "start": True, "goal": False}
    assert graph.graph["complete"] is False


def test_dot_has_every_state_and_move_and_marks_the_path():
    dot = graph_export(BOTTLES, graph_of(BOTTLES), "dot").decode()
    assert len(re.findall(r'^  \d+ \[label="[\d,]+"', dot, re.MULTILINE)) == 21
    assert (dot.count(" -> "), dot.count("penwidth")) == (78, 7)


def test_dot_labels_are_escaped():
    dot = graph_export(Awkward((10, 5, 6)), LOOK_ALIKES, "dot").decode()
    assert r'0 [label="<b>&amp;amp;$x^2$\"\\N</script>漢' in dot
    assert r'[label="say(\"<&amp;>\")"' in dot


def test_csv_has_a_header_and_empty_cells_for_missing_values():
    assert comparison_export([row()], "csv").decode().splitlines() == [
        "puzzle,solver,status,length,seconds,peak_mb,work",
        "p,bfs,solved,7,0.25,,21 states",
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", '="a,b"\n'])
def test_csv_holds_no_formula(name):
    text = comparison_export([row(puzzle=name)], "csv").decode()
    assert next(csv.DictReader(io.StringIO(text)))["puzzle"] == f"'{name}"


def test_the_plot_accounts_for_every_kind_of_run():
    rows = [
        row(solver=AWKWARD, seconds=0.0),
        row(solver="plain", status="unknown", length=None, seconds=10.0),
        row(solver="a-star", status="not applicable", length=None, seconds=None),
        row("q", status="unsolvable", length=None),
        row("r", status="unknown", length=None),
        row("r", solver="plain", status="error", length=None),
    ]
    svg = ElementTree.fromstring(comparison_export(rows, "svg"))
    assert {text.text for text in svg.findall(".//{*}text")} >= {
        AWKWARD_SHOWN,
        "unsolvable",
        "unknown",
        "hollow: stopped at a limit",
        "Not shown: a-star, 1 run (not applicable); plain, 1 run (error).",
    }


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [[], [row(length=0)]])
def test_a_plot_of_little_or_nothing_is_still_a_picture(rows):
    assert comparison_export(rows, "png").startswith(b"\x89PNG")
