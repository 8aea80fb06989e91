"""Water sort: its rules against an obvious search, its readers, and its pictures."""

import random
from functools import partial
from itertools import permutations

import pytest
from support import ENGINES, assert_answer, check, command, explore, least_cost, lines_of, solve

from pysolve import InputError, Tubes
from pysolve.baselines import registry

SMALL = Tubes(["ABAB", "BABA", ""])
WORDS = (("red", "blue"), ("blue", "red"), ())


def pours(height, variants, tubes):
    """Moves one unit at a time, unlike the encoding and the baseline."""
    for source, target in permutations(range(len(tubes)), 2):
        giver, taker = tubes[source], tubes[target]
        while giver and len(taker) < height and taker[-1:] in ((), giver[-1:]):
            giver, taker = giver[:-1], (*taker, giver[-1])
            if "balls" in variants:
                break
        is_split = "whole-run" in variants and giver[-1:] == taker[-1:]
        if giver != tubes[source] and not is_split:
            after = {source: giver, target: taker}
            yield tuple(after.get(index, tube) for index, tube in enumerate(tubes)), 1


def random_level(seed):
    chance = random.Random(seed)
    units = chance.sample(chance.choice(["AAABBBCCC", "AAAAAABBB"]), 9)
    places = chance.sample([0, 1, 2, 3] * 3, 9)
    return Tubes([[u for u, p in zip(units, places, strict=True) if p == n] for n in range(4)], 3)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("variants", [[], ["balls"], ["whole-run"]], ids=str)
def test_the_rules_and_the_baseline_agree_with_an_obvious_search(variants, seed):
    level = random_level(seed)
    expected = least_cost(
        level.tubes,
        partial(pours, 3, variants),
        lambda tubes: all(tube == tube[:1] * 3 for tube in tubes),
    )
    result = solve(level, variants=variants)
    assert_answer(result, expected)
    assert not result.warnings
    run = registry.run("bfs", level, frozenset(variants), None, lambda states: None)
    assert (None if run.moves is None else len(run.moves)) == expected
    if run.moves:
        assert check(level, " ".join(run.moves), variants=variants).status == "valid"


@pytest.mark.parametrize("engine", ENGINES)
def test_each_engine_solves_a_level(engine):
    result = solve(SMALL, engine=engine)
    assert result.length == 7 and sorted(map("".join, result.states[-1])) == ["", "AAAA", "BBBB"]


def test_a_pour_moves_as_much_as_fits_unless_the_run_must_stay_whole():
    level = Tubes(["BAA", "BA", "B"], 3)
    assert "AB/" not in (text := str(check(level, "1>2"))) and "BA/BAA/B" in text
    assert check(level, "1>2", variants=["whole-run"]).status == "illegal"


def test_one_more_tube():
    level = Tubes.parse("stuck: ABAB/BABA")
    assert solve(level).status == "unsolvable"
    assert (level.with_one_more_tube(), level.with_one_more_tube().name) == (SMALL, "stuck")


def test_the_short_notation():
    assert check(SMALL, "1>3, 2->1 2 to 3 1>2 1>3 2>1 2>3").status == "valid"
    assert "same colour" in check(SMALL, "1>3 2>3").reason
    with pytest.raises(InputError, match="write 1>3"):
        check(SMALL, "1>3 2")


def test_its_own_output_reads_back():
    level = Tubes(WORDS)
    assert check(level, str(solve(level))).status == "valid"
    for puzzle in (level, Tubes(["AB", "BA", "AB"], 3)):
        for state in explore(puzzle).farthest:
            assert Tubes.parse(puzzle.state_line(state)) == Tubes(state, puzzle.height)


def test_compare_and_the_options():
    (result,) = lines_of(
        command("compare tubes BA/AB/. --top-first --height 2 --with balls --json")
    )
    lengths = {run["name"]: run["length"] for run in result["solvers"]}
    assert result["agree"] and lengths["bfs"] == lengths["plain"] == 3
    (result,) = lines_of(command("tubes AB/BA/. --top-first --json"))
    assert result["states"][0] == [["B", "A"], ["A", "B"], []]


@pytest.mark.parametrize(
    "text",
    [
        "red,blue/blue,red/.",
        "Red Blue / blue red / - -",
        "red blue\nblue red\n- -\n",
        "# mine\nLevel 3\nTube 1: red, blue\nTube 2: blue, red\nTube 3:\n",
        "1. red blue\n\n2. blue red\n\n3. empty\n",
        "red\tblue\nblue\tred\n\n-\t-\n",
        "[red, blue],\n[blue, red],\n[]\n",
        '[["red", "blue"], ["blue", "red"], [null, ""]]',
        "[['red', 'blue'],\n ['blue', 'red'],\n []]",
        '{"top_first": true, "capacity": 2.0, "bottles": ["blue red", "red blue", ""]}',
        '{"levels": [{"tubes": "red,blue/blue,red/."}]}',
        "3\nred blue\nblue red\n\n",
        "3\nred blue\nblue red",
        "My hardest yet,\n,\nred,blue\nblue,red\n-,-\n,\n,",
        "For Monday\n3\nred blue\nblue red",
        "Level 1\n-------\nred blue\nblue red\n--",
        "Level 1\n[['red', 'blue'], ['blue', 'red'], []]",
        "3 2\n\nred blue\nblue red\n- -",
        "3\n2\nred blue\nblue red",
        "3;2;red,blue;blue,red;e,e;",
        "red,blue;blue,red;x,x",
        "red,blue/blue,red/e",
        "Tubes: 3\nColors: 2\nCapacity = 2\ntop first: true\nblue red\nred blue",
        "level = {{red, blue}, {blue, red}, {}};",
        "{red, blue},\n{blue, red},\n{}",
        "[('red', 'blue'), ('blue', 'red'), ()]",
        '{"tubes": 3, "state": [["red", "blue"], ["blue", "red"], []]}',
        'level,tubes,height\n1,"[[red,blue],[blue,red],[]]",2',
        "name,tube1,tube2,tube3,tube4\na,red blue,blue red,-,",
        "Tube,Top,Bottom\n1,blue,red\n2,red,blue\n3,,",
    ],
)
def test_forms_of_a_level(text):
    level = Tubes.parse(text)
    assert (level.tubes, level.height) == (WORDS, 2)


@pytest.mark.parametrize(
    "text, tubes",
    [
        ("AB BA .", "AB BA -"),
        ("aA/Aa/..", "aA Aa -"),
        ("AIR/RIA/IAR/.", "AIR RIA IAR -"),
        ("[[1,2],[2,1],[0,0]]", "12 21 -"),
        ("[[1.0,2.0],[2.0,1.0],[0.0,0.0]]", "12 21 -"),
        ("[[0,1],[1,0],[]]", "01 10 -"),
        ("[[0,1],[1,0],[-1,-1]]", "01 10 -"),
        ("1 2\n2 1\n0 0", "12 21 -"),
        ("2 2\n1 1\n0 0", "22 11 -"),
        ("3 2\n1 2\n2 1\n0 0", "12 21 -"),
        ("3\nAB\n\nBA", "AB - BA"),
        ("ee/AB/BA/.", "ee AB BA -"),
        ("AE/EA", "AE EA"),
    ],
)
def test_characters_and_numbers(text, tubes):
    assert " ".join("".join(tube) or "-" for tube in Tubes.parse(text).tubes) == tubes


def test_counted_levels_follow_one_another(lp):
    path = lp("3\nAB\nBA\n\n4\nAB\nBA\n\n\n3\nAB\nBA\n-\n3\nAA\nBB", "levels.txt")
    assert [len(level.tubes) for level in Tubes.read([path], {})] == [3, 4, 3, 3]


def test_a_file_of_many_levels_keeps_going_after_a_bad_one(lp):
    path = lp("first: AB/BA/.\nAB/BB/.\n\nLevel 7\nA B\nB A\n-\n\nA A\n-\n", "levels.txt")
    first, bad, titled, last = Tubes.read([path], {})
    assert (first.name, titled.name, last.name) == ("first", "Level 7", None) and first == titled
    assert "levels.txt:2: colour A has 1 unit" in str(bad)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("AABC/CBAB/CCBB/./.", r"colour A has 3 units .* and colour B has 5 units"),
        ("AABC/CBAB/CCBAA/./.", r"^colour A has 5 units \(.*\) and tube 3 has 5 units, but .* 4"),
        ("red blue\nbleu red\n-", "line 1: colour blue has 1 unit .* colour bleu has 1 unit"),
        ("AAB/BBA/AB", "add --height 4"),
        ("-A/AB/-B", "tube 1 has air under a colour; .* --top-first"),
        ("AB/BA/", "write . for an empty tube"),
        ("A B\nB A\n\n\n", "write - for an empty tube"),
        ("A,B\nB,A\n,\n-", "line 3: an empty row"),
        ("?A/?A/.", "hidden unit"),
        ("|A|B| |\n|B|A| |", "drawing"),
        ("red red blue blue", "slashes"),
        ("2\nAB\nBA\n-", "count above the level says 2, but it has 3 tubes"),
        ("4;2;a,b;b,a;e,e;", "says 4, but it has 3 tubes"),
        ("a,b;;b,a", "left out"),
        ("a,b,e;e,b,a;e,e,e", "colour a has 2 units"),
        ("tube1,tube2,tube3\nred,blue,-", "a column must hold a whole tube"),
        ("name,tube1,tube2,tube3\na,AB,BA,", "an empty cell may be"),
        ("green\nred blue\nblue red\n-", "colour green has 1 unit"),
        ("5 3\n1 2 1\n2 1 2\n0 0 0", "says 5, but it has 3 tubes"),
        ("./.", "no tube holds"),
        ('{"tubes": [["A"], ["A"]', "not valid JSON"),
        ('{"tubes": ["AB", "BA"], "height": 1}', "tube 1 has 2 units, but the height is 1"),
        ('{"tubes": ["AB", "BA"], "height": "tall"}', "whole number"),
        ('{"colours": 3}', 'the key "tubes"'),
        ("[" * 5000, "nested deeper"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Tubes.parse(text)


def test_units_are_drawn_in_their_colours_and_labelled():
    level = Tubes.parse("red,mystery/mystery,red/.")
    scene = level.scene(level.tubes)
    red, mystery, *_ = (bytes.fromhex(shape.colour[1:]) for shape in scene.shapes if shape.colour)
    assert red[0] > 2 * max(red[1:]) and mystery != red
    assert " ".join(label.text for label in scene.labels) == "1 red mystery 2 mystery red 3"
    assert f"#{red.hex()}" in solve(level)._repr_svg_()
