import json
from decimal import Decimal
from fractions import Fraction

import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.pour.puzzle import Pour

BOTTLES = Pour((10, 5, 6), (10, 1, 0), (8, None, None))


@pytest.mark.parametrize(
    ("capacities", "scaled", "title"),
    [
        ("10 l, 5 l and 6 l", (10, 5, 6), "10 l, 5 l and 6 l"),
        ("10,5,6L", (10, 5, 6), "10L, 5L and 6L"),
        ("\uff11\uff10\u3001\uff15", (10, 5), "10 and 5"),
        ("6,4,2.5", (12, 8, 5), "6, 4 and 2.5"),
        ("1 1/2, 1/3", (9, 2), "3/2 and 1/3"),
        ("2\xbd, 4", (5, 8), "5/2 and 4"),
        ("1.5L 330ml", (1500, 330), "1500ml and 330ml"),
        ("1 gal, 3 qt", (4, 3), "4 qt and 3 qt"),
        ("1,500", (1, 500), "1 and 500"),
        ((0.1, Decimal("0.25"), 1.0), (2, 5, 20), "0.1, 0.25 and 1"),
        ((Fraction(1, 3), 200, 1.125), (8, 4800, 27), "1/3, 200 and 9/8"),
    ],
)
def test_amounts_are_exact_and_shown_as_typed(capacities, scaled, title):
    puzzle = Pour(capacities)
    assert puzzle.scaled_capacities == scaled
    assert puzzle.title().endswith(f"jugs of {title}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("2,5 4 6",), "'2,5' may be one amount or several"),
        (("2,5;4;6",), "'2,5' may be one amount or several"),
        (("2,5L,4L",), "may be one amount or several"),
        (("1,000,500",), "'1,000' may be one amount or several"),
        (("1,500, 2,500",), "may be one amount or several"),
        (("1 000 500",), "written with a space"),
        (("3 1 1/2",), "written with a space"),
        (("1.200, 700",), "write 1.2 or 1200"),
        (("1.125, 700",), "write 1.1250 or 1125"),
        (("5L,2gal",), "cannot convert"),
        (("1L,500ml", None, "250"), "250 needs one"),
        (("8,ml,3",), "'ml' is not an amount"),
        (("5k,3k",), "not a unit"),
        (("10,5,6 10,1,0",), "mixes separators"),
        (("10,,6",), "missing"),
        (("10,-5",), "negative"),
        (("10,0",), "jug 2 has a capacity of 0"),
        (("1/0",), "divides by zero"),
        (((float("nan"), 1),), "not an amount"),
        (((True, 1),), "not an amount"),
        ((10,), "must be a list"),
        (("",), "no jugs"),
        (("10,5", "10"), "start has 1 amount for 2 jugs"),
        (("10,5", "10,_"), "every jug"),
        (("10,5", "3,6"), "jug 2 starts with 6, above its capacity of 5"),
        (("10,5,6", None, "2,5"), "2.5 for a decimal"),
        (("10,5", None, "total="), "not an amount"),
        (("4294967306,5",), "limit of 10,000,000"),
        (((10**5000, 5),), "limit of 10,000,000"),
        (("10,5", None, 2**32 + 4), "limit of 10,000,000"),
        (("100,0.000001",), "finest fraction"),
        (((1,) * 101,), "limit of 100"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        Pour(*arguments)


@pytest.mark.parametrize(
    "text",
    [
        "10,5,6 --start 10,1,0 --goal 8,_,_",
        "pysolve pour 10 5 6 --goal='8,_,_' --start=10,1,0  # the bottles",
        "10,5,6; 10,1,0; 8,_,_",
        "rusty\t10 5 6\t10 1 0\t8 * *",
        '"10,5,6","10,1,0","8,_,_"',
        "Rusty Lake 2: 10,5,6 | 10,1,0 | 8,?,?",
        "Puzzles for week 3\n\ncapacities = [10, 5, 6]\nstart = [10, 1, 0]\ngoal = [8, None, None]",
        'Goal,Jugs,Start,Answer\n"8,_,_","10,5,6","10,1,0",7\n,,,',
        "| jugs | start | goal |\n|---|---|---|\n| 10,5,6 | 10,1,0 | 8,_,_ |",
        json.dumps({"capacities": [10, 5, 6], "start": [10, 1, 0], "goal": [8, None, None]}),
    ],
)
def test_forms_of_a_line(tmp_path, text):
    (path := tmp_path / "jugs.txt").write_text(text)
    assert list(Pour.read([str(path)], {})) == [BOTTLES]


def test_three_fields_inline_unless_they_could_be_decimals():
    assert Pour.parse("10,5,6; 10,1,0; 8,_,_") == BOTTLES
    assert Pour.parse("3,5; ; 4") == Pour((3, 5), goal=4)
    assert Pour.parse("10; 5; 6") == Pour((10, 5, 6))
    with pytest.raises(InputError, match="may be one amount or several"):
        Pour.parse("3,5; 2,5; 1,5")


def test_a_file_of_many(tmp_path):
    lines = [
        "a 3,5",
        "3,5 --goal 1",
        "3,five",
        "3,5; ; total=2",
        "3,5 --with tap",
        "2,5; 4",
        "b: 7 4",
    ]
    (path := tmp_path / "jugs.txt").write_text("\n".join(lines))
    items = list(Pour.read([str(path)], {"goal": "4"}))
    puzzles = [(item.name, item.goal) for item in items if isinstance(item, Pour)]
    assert puzzles == [("a", 4), (None, 1), (None, "total=2"), ("b", 4)]
    places = [str(item).split(": ")[0] for item in items if isinstance(item, InputError)]
    assert places == [f"{path}:{line}" for line in (3, 5, 6)]


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ('{"x_capacity": 3, "y_capacity": 5, "z_amount_wanted": 4}', Pour((3, 5), None, 4)),
        ("yCapacity,xCapacity,target\n5,3,4", Pour((3, 5), None, 4)),
        ('{"jugs": 2, "sizes": [3, 5]}', Pour((3, 5))),
        ("jug1,jug2,jug3,start1,start2,start3,goal\n3,5,,1,0,,4", Pour((3, 5), (1, 0), 4)),
        ("jug1,jug2,jug3,start1,start2,start3,goal\n3,5,,,,,4", Pour((3, 5), None, 4)),
        ("jug1;jug2;goal\n2,5;4;1,5", Pour((2.5, 4), None, 1.5)),
        ('jug1,jug2,jug3,goal\n"2,5",4,6,"1,5"', Pour((2.5, 4, 6), None, 1.5)),
        ("capacities;start;goal\n6 2,5 4;3,5 2,5 0;1,5", Pour((6, 2.5, 4), (3.5, 2.5, 0), 1.5)),
        ("capacities;start;goal\n3,5;3,0;0,3", Pour((3, 5), (3, 0), (0, 3))),
        ('jug1,jug2,goal\n3,5,"0,3"', Pour((3, 5), None, (0, 3))),
    ],
)
def test_keys_spare_columns_and_decimal_commas(text, puzzle):
    assert Pour.parse(text) == puzzle


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("jug1;jug2;goal\n3;5;2,5", "write 2.5 or 2 5"),
        ("jug1;jug2;goal\n1,000;300;100", "decimal or thousands"),
        ("jug1,jug2,jug3,goal\n8,,3,4", "an amount for every jug"),
        ("jug1,jug2,goal\n8,#oops,4", "'#oops' is not an amount"),
    ],
)
def test_cells_in_doubt(text, message):
    with pytest.raises(InputError, match=message):
        Pour.parse(text)


@pytest.mark.parametrize(
    ("last_row", "outcome"),
    [
        ("Total,11,10,6", []),
        ("Total (2 puzzles),11,10,6", []),
        (",11,10,6", [InputError]),
        (",7,4,2", [Pour]),
        ("SUM:,,,6", []),
        ("Average,5.5,5,3", []),
        ("average,7,4,2", [Pour]),
        ("Subtotal,3,5,2", [InputError]),
    ],
)
def test_a_row_that_sums_up_is_no_puzzle(last_row, outcome, tmp_path):
    (path := tmp_path / "jugs.csv").write_text(f"name,jug1,jug2,goal\na,8,5,4\nb,3,5,2\n{last_row}")
    assert [type(item) for item in Pour.read([str(path)], {})] == [Pour, Pour, *outcome]


def test_a_total_without_a_header_is_refused(tmp_path):
    (path := tmp_path / "jugs.csv").write_text("a,8,5\nb,3,5\nTotal,11,10")
    assert "row of totals" in str([*Pour.read([str(path)], {})][-1])
