"""The graph on a page outlines the very state that play has reached."""

import pytest
from support import STEP, run_job

from pysolve import Blocks, Pour, Tubes
from pysolve.report.pictures.page_graph import page_graph
from pysolve.verbs import graph as graph_job
from pysolve.verbs.jobs import Graph, Play

POURS = ["pour(1,4)", "pour(2,3)", "pour(1,3)"]


@pytest.mark.parametrize(
    "puzzle, moves, edit",
    [
        (Tubes.parse("ABAB/BABA/./."), POURS, ""),
        (Tubes.parse("ABAB/BABA/./."), POURS, STEP + ":- from(Tube,t), into(Tube,t-1)."),
        (Blocks.parse("ABC/...", "A:2,3"), ['move("C",cell(2,3))', 'move("C",cell(2,2))'], ""),
    ],
)
def test_the_path_has_the_states_and_the_moves_played(puzzle, moves, edit, lp):
    graph, position = (run_job(job(moves), puzzle, variants=[lp(edit)]) for job in (Graph, Play))
    assert [graph.states[number] for number in graph.path] == list(position.walk.states)
    assert set(zip(graph.path, graph.path[1:], moves, strict=False)) <= set(graph.edges)
    assert len(graph.path) == len(moves) + 1


def test_play_may_leave_a_partial_graph_and_come_back(monkeypatch):
    monkeypatch.setattr(graph_job, "_MOST_STATES", 1)
    puzzle = Pour((10, 5, 6), (10, 0, 0), 8)
    graph = run_job(Graph(["pour(1,3)", "pour(3,2)", "pour(3,1)", "pour(2,1)"]), puzzle)
    is_marked = [mark is not None for mark in page_graph(puzzle, graph)["marks"]]
    assert is_marked == [True, True, False, True, True] and graph.played[-1] == 0
