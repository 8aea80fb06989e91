"""Drawn levels, and the gallery that takes them."""

import pytest
from support import ROOT, STEP, command, lines_of, solve

import pysolve
from pysolve import InputError, Rules

CORRIDOR = ("#####", "#@$.#", "#####")
DRAWN = "\n".join(CORRIDOR)


def test_each_character_is_a_fact():
    assert Rules("x.lp", grid='a "/\\').facts().splitlines() == [
        'grid(cell(1,1),"a").',
        'grid(cell(1,2)," ").',
        'grid(cell(1,3),"\\"").',
        'grid(cell(2,1),"\\\\").',
    ]


def test_a_grid_is_a_file_text_or_rows(lp, tmp_path):
    path = lp(DRAWN.replace("\n", "\r\n").encode("utf-16"), "level.xsb")
    for grid in (path, tmp_path / "level.xsb", DRAWN, "/".join(CORRIDOR), list(CORRIDOR)):
        assert Rules("sokoban", grid=grid).grid == CORRIDOR


@pytest.mark.parametrize(
    "layout, names",
    [
        ("; A set\n\n; 1\n\n{0}\n\n; 2\n'Easy'\n\n{0}\n", ["1", "2"]),
        ("; 1\n{0}\n; 2\n{0}\n; the end", ["1", "2"]),
        ("{0}\n; 1\n\n{0}\n; 2\n", ["1", "2"]),
        ("; A set\n\n{0}\nTitle: a\nAuthor: me\n\n{0}\nTitle: b\n", ["a", "b"]),
        ("Level 1\n{0}\nLevel 2\n{0}", ["Level 1", "Level 2"]),
        ("{0}\n \n{0}", [None, None]),
        ("My set\nof two.\n\nOne\n\n{0}\nSolution\nR\n\nTwo\n{0}\nMoves: 1", ["One", "Two"]),
        (":: notes ::\n1\n\n{0}\n\nSaved game\n2(lr)R\n\n2\n\n{0}\n\nR\n", ["1", "2"]),
        ("{0}\nTitle: a\nComment:\n{0}\nComment-End:\n\n{0}\nTitle: b", ["a", "b"]),
        ("# The first\n{0}\n-----\n\n# The second\n{0}", ["The first", "The second"]),
        ("One\n{0}\nTwo\n{0}", ["One", "Two"]),
        ("Easy\n5#|#@$.#|5#\n#####|#@$.#|#####\n", ["Easy", "Easy"]),
        ("5#\n#@$.#\n5#\n\n#2(2#)|#@$.#|\n5#", [None, None]),
    ],
)
def test_titles_name_the_levels(layout, names):
    levels = Rules.levels("sokoban", layout.format(DRAWN))
    assert [(level.name, level.grid) for level in levels] == [(name, CORRIDOR) for name in names]


@pytest.mark.parametrize(
    "rows",
    [
        ("#2#.#", "#@..#", "#2#.#"),
        ("1#", "#2", "3#"),
        ("#####", "#a/b#", "#####"),
        ("######", "in out", "#    #", "######"),
        ("#####", "#@$.#", "  $ .", "#####"),
        ("word", "grid"),
        ("a|b|c",),
    ],
)
def test_marks_are_not_taken_for_counts_or_notes(rows):
    assert Rules("x.lp", grid="\n".join(rows)).grid == rows


def test_a_level_without_a_wall_is_no_note():
    levels = Rules.levels("x.lp", f"{DRAWN}\n\nXOX\nOXO\n\nSolution\nurrd\nLLdr")
    assert [level.grid for level in levels] == [CORRIDOR, ("XOX", "OXO")]


def test_xml_keeps_names_spaces_and_places(lp):
    rows = "<L> ###</L>\n<L>#@ #</L>"
    path = lp(f'<SokobanLevels>\n<Level Id="a &amp; b">\n{rows}</Level></SokobanLevels>', "a.slc")
    (level,) = Rules.levels("sokoban", path)
    assert (level.name, level.grid, level.place) == ("a & b", (" ###", "#@ #"), f"{path}:3")
    with pytest.raises(InputError, match="line 2: not valid XML"):
        Rules.levels("sokoban", "<SokobanLevels>\n<Level></L>")


def test_a_row_of_spaces_is_a_row():
    assert Rules("x.lp", grid="a b\n   \nc d").grid == ("a b", "   ", "c d")


@pytest.mark.parametrize(
    "grid, cause",
    [
        ("levels.xsb", "levels.xsb: no such file"),
        ("packs/microban", "no such file"),
        ("###\n#\t#", "line 2: a tab"),
        ("<?xml version=\udcff", "not valid XML"),
        ("; only a title", "no level"),
        (f"{DRAWN}\n\n{DRAWN}", "2 levels"),
        ("#" * 101, "limit"),
        (5, "a grid is"),
    ],
)
def test_a_bad_grid(grid, cause):
    with pytest.raises(InputError, match=cause):
        Rules("sokoban", grid=grid)


@pytest.mark.parametrize(
    "name, grid, cause",
    [
        ("sokoban", "#$.#", "one keeper"),
        ("sokoban", "#@$$.#", "as many boxes"),
        ("sokoban", "#@$.x#", r"cell \(1,5\) is none of"),
        ("pancakes", "12/34", "one row"),
        ("lights-out", "10/01", "neither"),
        ("peg-solitaire", "xx.", "is not o"),
        ("hanoi", "123", "no rule reads the level"),
    ],
)
def test_a_level_that_the_rules_would_misread_is_an_error(name, grid, cause):
    with pytest.raises(InputError, match=cause):
        solve(Rules(name, grid=grid))


def test_levels_are_a_batch(lp):
    levels = f"; one\n{DRAWN}\n; stuck\n#$@.#\n; two\n#@ $.#\n; bad\n#$.#\n"
    run = command("rules sokoban --json --grid", lp(levels, "levels.txt"))
    found = [(result["name"], result["status"], result["length"]) for result in lines_of(run)]
    assert found[:3] == [("one", "solved", 1), ("stuck", "unsolvable", None), ("two", "solved", 2)]
    assert run.returncode == 2 and "levels.txt:10: the level needs exactly one" in run.stderr


def test_a_program_in_its_own_vocabulary_sees_the_grid(lp):
    text = f'{STEP}tick(t).\n#program check(t).\n:- query(t), not grid(cell(1,t),"x").'
    assert solve(Rules(lp(text), grid="..x")).length == 3


@pytest.mark.parametrize(
    "name, grid, length",
    [
        ("river", None, 7),
        ("hanoi", None, 7),
        ("bridge", None, 5),
        ("pancakes", None, 7),
        ("pancakes", "132", 3),
        ("lights-out", None, 5),
        ("lights-out", ".*./***/.*.", 1),
        ("peg-solitaire", None, 5),
        ("peg-solitaire", "oo.o", 2),
        ("sokoban", None, 5),
        ("sokoban", "#######/#-----#/#+$-#*#/#-----#/#######", 5),
        ("sokoban", "#@$$..#", None),
    ],
)
@pytest.mark.parametrize("variants", [[], ["core"]], ids=str)
def test_the_gallery(name, grid, length, variants):
    result = solve(Rules(name, grid=grid), variants=variants)
    assert (result.length, result.warnings) == (length, ())
    assert result.status == ("solved" if length else "unsolvable")


def test_the_bridge_takes_17_minutes():
    assert solve(Rules("bridge"), cheapest=True).cost == 17


def test_only_a_file_hides_an_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hanoi").mkdir()
    (tmp_path / "core.lp").write_text("not a program")
    (tmp_path / "river").write_text("#program check(t). :- query(t), t < 2.")
    assert (solve(Rules("hanoi")).length, solve(Rules("river")).length) == (7, 2)
    with pytest.raises(InputError, match="did you mean the example sokoban"):
        solve(Rules("socoban"))


def test_the_examples_are_listed_and_their_copies_run(tmp_path):
    names = {encoding.name for encoding in pysolve.encodings(tmp_path) if encoding.is_example}
    assert names == {path.stem for path in (ROOT / "encodings/examples").glob("*.lp")}
    listing = command("encodings").stdout
    assert len(names) == 7 and all(f"  {name} " in listing for name in names)
    assert solve(Rules(tmp_path / "examples/hanoi.lp")).length == 7


def test_a_bad_first_grid_does_not_stop_the_batch(lp):
    run = command("rules sokoban --grid", lp("; a\n#@$x#\n\n; b\n#@$.#\n", "levels.txt"))
    assert run.returncode == 2 and "Solved in 1 move" in run.stdout
