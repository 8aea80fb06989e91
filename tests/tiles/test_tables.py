"""The pattern databases, and their cache."""

import os
from itertools import permutations
from pathlib import Path

import pytest
from support import CHECK, command, lines_of, solve

from pysolve import Slide
from pysolve.tiles.kernel import cache, databases, patterns
from pysolve.tiles.move_table import MoveTable, Transfer, after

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
    monkeypatch.setattr(databases, "_ENTRIES", (entries,))
    table = grid(2, 3, extra)
    shelf = databases.Databases(table, 1000)
    list(shelf.prepare())
    backward = [tuple(Transfer(t, s, allowed) for s, t, allowed in move) for move in table.moves]
    distance, queue = {table.goal: 0}, [table.goal]
    for board in queue:
        for move in backward:
            if all(allowed >> board[source] & 1 for source, _, allowed in move):
                before = after(board, move)
                if distance.setdefault(before, distance[board] + 1) > distance[board]:
                    queue += [before] * (before not in queue)
    estimates = {board: shelf.heuristic.estimate(board) for board in distance}
    assert all(estimates[board] <= distance[board] for board in distance)
    assert sum(estimates.values()) > sum(distance.values()) / 4


def test_a_mirror_is_used_only_where_the_table_has_one():
    assert patterns.mirror(grid(3, 3))[0] == [0, 3, 6, 1, 4, 7, 2, 5, 8]
    assert patterns.mirror(grid(2, 3)) is None
    square = grid(3, 3)
    assert patterns.mirror(square._replace(moves=square.moves[1:])) is None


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
    monkeypatch.delattr(databases.building, "build")
    assert solve(BOARD, by="tile_search").length == 31


def test_an_unwritable_cache_changes_nothing(folder, monkeypatch):
    monkeypatch.setenv("PYSOLVE_CACHE", os.path.join(next(folder.iterdir()), "below-a-file"))
    assert solve(BOARD, by="tile_search").length == 31


def test_clearing_spares_other_files(folder):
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
