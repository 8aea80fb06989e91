"""The published cases beside the repository, where they are present."""

import csv
import shlex
from pathlib import Path

import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.puzzle import Blocks
from pysolve.puzzles.pour.puzzle import Pour
from pysolve.puzzles.slide.puzzle import Slide

CASES = Path(__file__).resolve().parents[4] / "shared" / "cases"
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="../shared is absent")


def read(name, **options):
    return list(Slide.read([str(CASES / "files" / name)], options))


def table(name):
    with (CASES / name).open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            family, argument, *rest = shlex.split(row["arguments"])
            options = {k[2:]: v for k, v in zip(rest[::2], rest[1::2], strict=False)}
            cls = {"pour": Pour, "slide": Slide, "blocks": Blocks}[family]
            (puzzle,) = cls.read([argument], options)
            yield puzzle, argument


@pytest.mark.parametrize(
    "name",
    ["comments.txt", "flat-x.txt", "nested.json", "spreadsheet.csv", "drawn.txt", "full-width.txt"],
)
def test_the_same_board(name):
    assert read(name) == read("size-line.txt")
    assert read(name)[0].title() == "a 3x3 board"


def test_lists_and_facts():
    assert [puzzle.name for puzzle in read("named-list.txt")] == ["easy", "harder", "never"]
    assert [p.title() for p in read("seven-list.txt", size="2x4")] == ["a 2x4 board"] * 3
    assert read("korf100.txt", goal="first") == [puzzle for puzzle, _ in table("korf100.tsv")]
    assert read("competition.lp")[0].board[0] == (1, 2, 0)
    assert read("printed-rows.txt", blank="9")[0].board[0] == (1, 2, 0, 3)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("printed-rows.txt", "--blank"),
        ("seven-list.txt", "--size"),
        ("stray-tile.txt", r"txt:4: tile 42"),
        ("ragged.txt", r"txt:2: row 2 has 2 tiles"),
    ],
)
def test_errors(name, message):
    with pytest.raises(InputError, match=message):
        read(name)


@pytest.mark.parametrize("name", ["slide.tsv", "korf24.tsv", "blocks.tsv", "pour.tsv"])
def test_every_row_is_read_as_written(name):
    for puzzle, argument in table(name):
        state = puzzle.capacities if isinstance(puzzle, Pour) else puzzle.board
        assert puzzle.state_line(state) == argument
