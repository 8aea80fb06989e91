"""Random puzzles, written in random forms, come back as they were."""

import json
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from pysolve.model.errors import InputError
from pysolve.puzzles.pour.puzzle import Pour
from pysolve.puzzles.reading.sources import Source
from pysolve.puzzles.reading.text import decode_text
from pysolve.puzzles.slide.puzzle import Slide
from pysolve.puzzles.slide.reader import BoardReader

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
shapes = st.tuples(st.integers(2, 5), st.integers(2, 5))


def boards(shape):
    height, width = shape
    return st.permutations(range(height * width)).map(
        lambda tiles: tuple(tuple(tiles[at : at + width]) for at in range(0, len(tiles), width))
    )


@st.composite
def styles(draw):
    """A function that writes a board, and keeps to one style as a file would."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    layout = pick("lines", "lines", "lines", "slashes", "brackets", "json", "drawn")
    separator = pick(" ", "  ", ",", ", ", ";", "\t", " | ")
    blank = pick("0", "_", "x", "X", ".", *[""] * (separator in ",;\t" or layout == "drawn"))
    number = pick("{}", "{:02}", "{:>3}", "{}.0", '"{}"')
    opening, closing = pick("[]", "()", "{}")
    size_line = pick("", "", "{} {}\n", "{}x{}\n")
    ending, indent = pick("\n", "\n", "\n\n", " # a row\n"), pick(None, 2)

    def write(board):
        cells = [[number.format(tile) if tile else blank for tile in row] for row in board]
        rows = [separator.join(row) for row in cells]
        if layout == "json":
            return json.dumps(board, indent=indent) + "\n"
        if layout == "slashes":
            return "/".join(rows) + "\n"
        if layout == "brackets":
            return opening + ",".join(opening + row + closing for row in rows) + closing + "\n"
        if layout == "drawn":
            ruling = "+----" * len(board[0]) + "+\n"
            return ruling + "".join(f"| {' | '.join(row)} |\n{ruling}" for row in cells)
        return size_line.format(len(board), len(board[0])) + "".join(row + ending for row in rows)

    return write


def read_all(text, size=None):
    entries = BoardReader(Slide, None, None, size).read(Source(text))
    return [entry if isinstance(entry, InputError) else entry.board for entry in entries]


@seeded
@given(
    shapes.flatmap(boards),
    styles(),
    st.sampled_from(["", "My puzzle\n", "# comment\n\n", "Board:\n"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"]),
)
def test_one_board(board, write, title, newline, encoding):
    data = (title + write(board)).replace("\n", newline).encode(encoding)
    assert Slide.parse(decode_text(data, "board")).board == board


@seeded
@given(shapes.flatmap(lambda shape: st.lists(boards(shape), min_size=2, max_size=3)), styles())
def test_boards_between_empty_lines(several, write):
    assert read_all("\n".join(map(write, several))) == several


@seeded
@given(
    shapes.flatmap(lambda shape: st.lists(boards(shape), min_size=2, max_size=4)),
    st.sampled_from([" ", ",", "\t"]),
    st.sampled_from(["", "{}: ", "board-{} ", "{}{separator}"]),
)
def test_flat_lists(several, separator, name):
    lines = [
        name.format(index, separator=separator) + separator.join(map(str, sum(board, ())))
        for index, board in enumerate(several, 1)
    ]
    height, width = len(several[0]), len(several[0][0])
    assert read_all("\n".join(lines), None if height == width else (height, width)) == several


@seeded
@given(shapes.flatmap(boards), styles(), st.data())
def test_a_mistyped_tile_never_gives_a_puzzle(board, write, data):
    rows = [list(row) for row in board]
    row = data.draw(st.sampled_from(rows))
    column = data.draw(st.integers(0, len(row) - 1))
    row[column] = data.draw(st.integers(1, 30).filter(lambda tile: tile != row[column]))
    assert any(isinstance(entry, InputError) for entry in read_all(write(rows)))


@seeded
@given(
    st.lists(st.integers(1, 4000).map(lambda n: Fraction(n, 4)), min_size=1, max_size=6),
    st.sampled_from([",", ", ", " ", ";", "\t"]),
    st.sampled_from(["{:g}", "{:.2f}", "{:g}L", "{:g} litres", '"{:g}"']),
    st.sampled_from(["{}", "[{}]", "({})", " {} "]),
)
def test_capacities(capacities, separator, number, frame):
    text = frame.format(separator.join(number.format(float(size)) for size in capacities))
    assert Pour.parse(text).capacities == tuple(capacities)
