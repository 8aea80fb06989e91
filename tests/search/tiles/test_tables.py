"""The pattern databases, and their cache."""

import os
from collections import Counter
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from support import CHECK, STEP, command, lines_of, problem_of, solve

from pysolve import Rules, Slide
from pysolve.model.settings import Settings
from pysolve.search.ledger import Ledger
from pysolve.search.searches import Caches, Searches
from pysolve.search.tiles.kernel import building, cache, databases, patterns, swap_building
from pysolve.search.tiles.kernel.automata import without_undoing
from pysolve.search.tiles.kernel.beam import Beam
from pysolve.search.tiles.kernel.ida_star import Iteration
from pysolve.search.tiles.move_table import FREE, MoveTable, Nogood, Transfer, after

BOARD = Slide.parse("8 6 7/2 5 4/3 0 1")


def grid(rows, columns, extra=()):
    size = rows * columns
    tiles = (1 << size) - 2
    near = [
        (a, b)
        for a, b in permutations(range(size), 2)
        if abs(a // columns - b // columns) + abs(a % columns - b % columns) == 1
    ]
    moves = [(Transfer(a, b, tiles), Transfer(b, a, 1)) for a, b in near]
    return MoveTable((1,) * size, 0, (*moves, *extra), tuple(range(size)))


ROTATION = tuple(Transfer(cell, (cell + 1) % 3, 0b111110) for cell in range(3))
JUMP = (Transfer(0, 5, 0b111110), Transfer(5, 0, 1))


@pytest.mark.parametrize("entries", [20, 100, 300])
@pytest.mark.parametrize("extra", [(), (ROTATION,), (JUMP,)])
def test_estimates_never_exceed_the_true_distance(entries, extra, monkeypatch):
    monkeypatch.setattr(databases, "_SIZES", (databases._Size(entries, 100),))
    table = grid(2, 3, extra)
    built = databases.Databases(table, Settings())
    list(built.prepare())
    backward = [tuple(Transfer(t, s, allowed) for s, t, allowed in move) for move in table.moves]
    distance, queue = {table.goal: 0}, [table.goal]
    for board in queue:
        for move in backward:
            if all(allowed >> board[source] & 1 for source, _, allowed in move):
                before = after(board, move)
                if distance.setdefault(before, distance[board] + 1) > distance[board]:
                    queue += [before] * (before not in queue)
    estimates = {board: built.heuristic.estimate(board) for board in distance}
    assert all(estimates[board] <= distance[board] for board in distance)
    assert sum(estimates.values()) > sum(distance.values()) / 4


def test_a_mirror_is_used_only_where_the_table_has_one():
    assert patterns.mirror(grid(3, 3))[0] == [0, 3, 6, 1, 4, 7, 2, 5, 8]
    assert patterns.mirror(grid(2, 3)) is None
    square = grid(3, 3)
    assert patterns.mirror(replace(square, moves=square.moves[1:])) is None


def test_refused_routes_teach_the_kernel_a_state_constraint(lp):
    rivals = lp(CHECK + ":- holds(cell(R,C),3,t), holds(cell(R+1,C),(1;2;4;5),t).")
    result = solve(BOARD, variants=[rivals], by="tile_search")
    assert "compiled" in result.method
    assert result.length == solve(BOARD, variants=[rivals], engine="asp").length


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYSOLVE_CACHE", str(tmp_path / "tables"))
    assert solve(BOARD, by="tile_search").length == 31
    return tmp_path / "tables"


@pytest.mark.parametrize(
    "damage", [lambda d: d[:-9], lambda d: b"\x63" * (len(d) - 4) + d[-4:], lambda d: b""]
)
def test_a_damaged_table_is_rebuilt(folder, damage):
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert solve(BOARD, by="tile_search").length == 31
    assert file.read_bytes() == whole


def test_a_table_under_anothers_name_is_refused(folder):
    (first,) = folder.iterdir()
    other = Slide.parse("8 6 7/2 5 4/3 0 1", "first")
    length = solve(other, by="tile_search").length
    (second,) = set(folder.iterdir()) - {first}
    second.write_bytes(first.read_bytes())
    assert (
        solve(other, by="tile_search").length == length
        and second.read_bytes() != first.read_bytes()
    )


def test_a_stored_table_is_not_built_again(folder, monkeypatch):
    monkeypatch.delattr(swap_building, "build")
    assert solve(BOARD, by="tile_search").length == 31


def test_an_unwritable_cache_changes_nothing(folder, monkeypatch):
    monkeypatch.setenv("PYSOLVE_CACHE", os.path.join(next(folder.iterdir()), "below-a-file"))
    assert solve(BOARD, by="tile_search").length == 31


def test_clearing_spares_other_files(folder, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder))
    Path(cache.folder(), "notes.txt").write_text("mine")
    assert lines_of(command("cache --json"))[0]["files"] == 1
    assert "Removed 1 table" in command("cache --clear").stdout
    assert [file.name for file in folder.iterdir()] == ["notes.txt"]


def test_two_processes_share_an_empty_cache(tmp_path):
    boards = "7 9 2 15 12 1 0 6 4 14 11 3 13 8 5 10\n" * 2
    env = os.environ | {"PYSOLVE_CACHE": str(tmp_path)}
    first, second = lines_of(command("slide - --goal first --jobs 2 --json", input=boards, env=env))
    assert first["optimal"] and first["length"] == second["length"]
    assert [file.suffix for file in tmp_path.iterdir()] == [".pysolve-table"]


@pytest.mark.parametrize("values", [[1], [1, 2, 5], [3, 4, 7, 8]])
@pytest.mark.parametrize("goal", [tuple(range(9)), (FREE, 1, 2, FREE, FREE, 5, 6, 7, FREE)])
def test_both_builders_make_the_same_database(values, goal):
    table = replace(grid(3, 3), goal=goal)
    general, quick = np.zeros((2, 9 ** len(values)), np.uint8)
    building.build(table, values, True, general)
    swap_building.build(table, swap_building.graph_of(table, len(values)), values, quick)
    assert (general == quick).all() and general[general < building.UNREACHED].max() > 1


def test_the_quick_builder_needs_plain_swaps():
    picky = (
        (Transfer(0, 5, 0b000110), Transfer(5, 0, 1)),
        (Transfer(5, 0, 0b000110), Transfer(0, 5, 1)),
    )
    assert swap_building.applies(grid(2, 3))
    assert not any(swap_building.applies(grid(2, 3, more)) for more in ([JUMP], [ROTATION], picky))
    assert not grid(2, 3, picky).treats_tiles_alike


def routes(table, start, length, automaton_of):
    built = databases.Databases(table, Settings())
    list(built.prepare())
    search = Iteration(built.heuristic, automaton_of(built), [], length, cores=2)
    return [route for route, _ in search.routes(start, expected_nodes=10**7) if route]


def test_pruning_duplicates_keeps_the_first_shortest_route():
    start = (8, 0, 6, 5, 4, 7, 2, 3, 1)
    every = routes(grid(3, 3), start, 31, lambda built: without_undoing(built.heuristic.arrays))
    few = routes(grid(3, 3), start, 31, databases.Databases.without_duplicates)
    assert every == sorted(every) and few[0] == every[0] and len(few) < len(every)


def test_a_refusal_brings_the_pruned_duplicates_back(lp):
    """Half a turn of four cells is the same either way round, but a rule forbids each way once."""
    for banned in ("cell(1,2),2", "cell(2,1),2", "cell(1,2),3", "cell(2,1),3"):
        rule = lp(CHECK + f":- holds({banned},t), holds(cell(1,1),blank,t-1), t = 1.")
        board = Slide.parse("0 3/2 1")
        expected = solve(board, variants=[rule], engine="plain").length
        assert solve(board, variants=[rule], by="tile_search").length == expected == 6


def test_beam_search_makes_only_the_moves_that_the_table_and_its_nogoods_allow():
    only_for_tile_1 = (Transfer(5, 0, 0b10), Transfer(0, 5, 1))
    built = databases.Databases(grid(2, 3, [only_for_tile_1]), Settings())
    list(built.prepare())
    table, used = built.table, Counter()
    for tiles in permutations(range(1, 6)):
        cells = (0, *tiles)
        free = Beam(built.heuristic, 50, [])
        list(free.all_at_once(cells))
        if not free.route:
            continue
        # The first move of the free route is now forbidden in just that position.
        nogood = Nogood(free.route[0], tuple(enumerate(cells)))
        beam, start = Beam(built.heuristic, 50, [nogood]), cells
        list(beam.all_at_once(cells))
        for number in beam.route or ():
            assert all(allowed >> cells[source] & 1 for source, _, allowed in table.moves[number])
            assert (number, cells) != (nogood.move, start)
            used["special"] += table.moves[number] == only_for_tile_1
            cells = after(cells, table.moves[number])
        used["routes"] += cells == table.goal
    assert used["routes"] >= 50 and used["special"] > 0


def test_moves_that_shift_many_tiles_get_a_strong_bound(lp):
    rules = "stack(1,3;2,7;3,1;4,9;5,5;6,2;7,8;8,4;9,6)."
    rules += "init(at(P),S) :- stack(P,S). goal(at(P),P) :- stack(P,_). action(flip(2..9))."
    rules += STEP + "becomes(at(K+1-P),S,t) :- occurs(flip(K),t), holds(at(P),S,t-1), P <= K."
    puzzle = Rules([lp(rules)])
    shortest = solve(puzzle, variants=["core"], by="compiled_search").length
    assert solve(puzzle, variants=["core"], by="tile_search").length == shortest
    problem = problem_of(puzzle, variants=["core"])
    searches = Searches(problem, Ledger(), Caches())
    list(searches.move_table())
    tiles = searches.tiles
    built = databases.Databases(tiles.table, Settings())
    list(built.prepare())
    added, *alone = built.heuristic.lookup.distances[built.heuristic.indexes(tiles.start)].sum(
        axis=1
    )
    assert max(added, tiles.bounds.lower) < max(alone) <= shortest
