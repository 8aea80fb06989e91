"""`check --plan`."""

import pytest
from support import BOTTLE_WORDS, BOTTLES, CHECK, ROOT, STEP, check, command, lines_of, solve

from pysolve import Blocks, InputError, Pour, Rules, Slide, Tubes

BOARD = Slide.parse("4 1 3/7 2 6/0 5 8")


@pytest.mark.parametrize(
    "puzzle, plan",
    [
        (BOTTLES, "1>3 3>2 2>1 3>2 1>3 3>2 2>1"),
        (BOTTLES, "pour(1, 3), 3->2; pour(2,1). 3>2 1>3 3>2 2>1"),
        (BOTTLES, "1. 1>3\n2. 3>2\n3. 2>1\n4. 3>2\n5. 1>3\n6. 3>2\n7. 2>1"),
        (Pour((3, 2), goal=2), '["pour(1,2)"]'),
        (
            Pour((3, 2, 1), goal=(1, 1, 1)),
            "Answer: 1\noccurs(pour(2,3),2) occurs(pour(1,2),1)\nSAT",
        ),
        (Pour((3, 2), goal=2), '% mine\n```json\n{"moves": ["pour(1,2)"]}\n```'),
        (Pour((3, 2), goal=3), ""),
        (BOARD, "7 4 1 2 5 8"),
        (BOARD, "UURDDR"),
        (Slide.parse("_ red blue green", "red blue green _", size="1x4"), "red blue green"),
        (BOARD, "up up right down down right"),
        (
            Pour((3, 2, 1), goal=(1, 1, 1)),
            "pour 2 from jug 1 into jug 2; pour 1 from jug 2 into jug 3",
        ),
        (Slide.parse("1 2/0 3"), "4. easy: Solved in 1 move, the fewest possible. slide 3 left"),
        (Blocks.parse("AB./...", "..A/..."), "B:D A:R A:R"),
    ],
)
def test_notations(puzzle, plan):
    review = check(puzzle, plan)
    assert (review.status, review.optimal, review.step) == ("valid", True, None)


@pytest.mark.parametrize("puzzle", [BOTTLE_WORDS, "slide 413/726/058", "blocks A./.. --goal ../.A"])
@pytest.mark.parametrize("form", ["", "--json", "--all"])
def test_the_products_own_output(puzzle, form):
    plan = command(f"{puzzle} {form}").stdout
    run = command(f"check {puzzle} --plan - --json", input=plan)
    assert (run.returncode, lines_of(run)[0]["status"]) == (0, "valid")


def test_the_users_rule_is_named_with_its_caption(lp):
    path = lp(STEP + "% Jug 3 has no spout.\n:- occurs(pour(3,2),t).")
    run = command(f"check {BOTTLE_WORDS} --json --plan 'pour(1,3) pour(3,2)' --with", path)
    (review,) = lines_of(run)
    assert (run.returncode, review["step"], review["rule"]) == (3, 2, f"{path}:3")
    assert "Jug 3 has no spout." in review["reason"]


@pytest.mark.parametrize(
    "puzzle, plan, step, words",
    [
        (BOTTLES, "3>1", 1, "needs something in the jug"),
        (BOTTLES, "1>3 1>3", 2, "needs room"),
        (BOTTLES, "1>3 1>1", 2, "into any other"),
        (BOTTLES, "fill(1)", 1, "offer only pour"),
        (BOARD, "7 3", 2, "adjacent"),
        (BOARD, "slide(cell(1,1),cell(1,2))", 1, "only into a blank"),
    ],
)
def test_the_first_illegal_move(puzzle, plan, step, words):
    review = check(puzzle, plan)
    assert (review.status, review.step) == ("illegal", step) and words in review.reason


@pytest.mark.parametrize(
    "rules, step",
    [
        ("1 { sealed(1;3) } 1.\n" + STEP + ":- occurs(pour(J,_),t), sealed(J).", 2),
        ("\n" + CHECK + ":- holds(jug(1),9,t).", 3),
        ("\n" + STEP + ":- occurs(A,t), occurs(A,t-2).", 4),
        ("\n" + STEP + "{ occurs(pour(2,1),t) } 0.", 3),
    ],
)
def test_rules_of_every_kind_are_blamed(rules, step, lp):
    path = lp(rules)
    review = check(BOTTLES, "1>3 3>2 2>1 3>2", variants=[path])
    assert (review.step, review.rule) == (step, f"{path}:3")


def test_a_longer_plan_is_told_of_the_shorter():
    review = check(BOARD, "7 7 7 4 1 2 5 8")
    assert (review.status, review.optimal, review.shortest) == ("valid", False, 6)


@pytest.mark.parametrize("engine", ["plain", "asp"])
def test_an_unfinished_plan_gets_the_best_next_move(engine):
    review = check(BOARD, "5 8", engine=engine)
    assert (review.status, review.remaining) == ("incomplete", 8)
    assert review.next_move == "slide(cell(3,2),cell(3,3))"


def test_the_next_move_respects_what_the_plan_has_used_up(lp):
    once = lp(STEP + ":- occurs(pour(1,2),t), occurs(pour(1,2),T), T < t.")
    review = check(Pour((3, 2), goal=2), "1>2 2>1", variants=[once], max_steps=5)
    assert (review.status, review.next_move) == ("incomplete", None)


@pytest.mark.parametrize("plan", ["pour(1,", "pour(X,1)", "what", "pour(é,1)", 'pour("a",é)'])
def test_an_unreadable_plan(plan):
    with pytest.raises(InputError):
        check(BOTTLES, plan)


def test_a_plan_is_priced_at_its_cheapest(lp):
    path = lp("1 { rate(1..9) } 1." + STEP + "cost(10-R,toll,t) :- rate(R).")
    review = check(Pour((3, 2), goal=2), "1>2", variants=[path], cheapest=True)
    assert review.optimal and "costs 1," in review.reason


def test_a_step_holds_just_the_actions_given(lp):
    core = (ROOT / "encodings/core.lp").read_text()
    lp(
        core.replace("1 { occurs(Action,t) : action(Action) } 1", "{ occurs(A,t) : action(A) }"),
        "core.lp",
    )
    rules = '#include "core.lp". init((a;b),off). goal((a;b),on). action(flip(a;b)).'
    lamps = Rules([lp(rules + STEP + "becomes(L,on,t) :- occurs(flip(L),t).")])
    assert check(lamps, "flip(a)").status == "incomplete"
    assert check(lamps, "no_action flip(a) + flip(b)").length == 2


AROUND_A_WALL = Blocks.parse("A#./...", "A:1,3")


@pytest.mark.parametrize("plan", ["A:RR", "AR2", "A right 2", "A:URRD", "A:DRURDU"])
def test_a_written_route_is_judged_as_written(plan):
    review = check(AROUND_A_WALL, plan, variants=["any-path"])
    assert (review.status, review.step) == ("illegal", 1)
    assert "cannot go" in review.reason and "blocks.lp:" in review.rule


def test_a_move_along_a_piece_is_a_straight_route():
    puzzle = Blocks.parse("B..../AA#../.....", "A:2,4")
    review = check(puzzle, "B:R A+3 B:L", variants=["any-path"])
    assert (review.status, review.step) == ("illegal", 2)


def test_a_legal_route_is_shown_as_written():
    for plan, words in (("A:DDRR", "down 2 and right 2"), ("A:RRDD", "right 2 and down 2")):
        review = check(Blocks.parse("A../.#./...", "A:3,3"), plan, variants=["any-path"])
        assert review.status == "valid" and f"move A {words}" in str(review)


def test_a_route_that_the_rules_do_not_tell_is_neither_judged_nor_printed(lp):
    variants = ["any-path", lp(CHECK + 'blocked("A",cell(1,2),t).')]
    ring = Blocks.parse("A../.#./...", "A:3,3")
    with pytest.raises(InputError, match=r'write it as move\("A",cell\(3,3\)\)'):
        check(ring, "A:RRDD", variants=variants)
    assert solve(ring, variants=variants).short_plan == 'move("A",cell(3,3))'


@pytest.mark.parametrize(
    "board, goal, plan, status",
    [
        ("R 0 R/G B Y", "R R Y/G B 0", "R Y", "valid"),
        ("R 0 R/G B Y", "G R R/0 B Y", "R G", "valid"),
        ("R 0 R/G B Y", "G R R/0 B Y", "R Y", "incomplete"),
        ("R 0 R/G B Y", "G R R/0 B Y", "R Y G", "illegal"),
        ("0 1/0 2", "0 1/2 0", "R", "valid"),
        ("0 1/0 2", "1 0/0 2", "R", "valid"),
    ],
)
def test_each_meaning_of_a_move_is_tried(board, goal, plan, status):
    review = check(Slide.parse(board, goal), plan)
    assert review.status == status and "Move 1 may mean slide(" in review.reason
    assert review.step == (3 if status == "illegal" else None)


def test_too_many_meanings_give_no_verdict(monkeypatch):
    monkeypatch.setattr("pysolve.verbs.interpretation._MOST_MOVES_REPLAYED", 20)
    with pytest.raises(InputError, match="too many ways"):
        check(Slide.parse("R R R/R 0 R/R R G", "G R R/R R R/R R 0"), "R " * 6)


@pytest.mark.parametrize("board", ["1 2 3/4 5 6/7 0 8", "1 2/0 3"])
def test_the_blank_is_at_the_edge(board):
    review = check(Slide.parse(board), "D")
    assert review.status == "illegal" and "the blank is at the bottom edge" in review.reason
    assert not review._refusal.arrow


def test_a_move_that_is_not_offered_has_words_and_a_rule():
    review = check(AROUND_A_WALL, "A:R")
    assert review._refusal.move == "move A to row 1, column 2" and "blocks.lp:" in review.rule
    assert "there is no piece Z" in check(AROUND_A_WALL, "Z:R").reason


@pytest.mark.parametrize("plan", ["R", "Cross", "_", "X(1)", "1+"])
def test_a_move_that_is_no_term_is_bad_input(plan):
    with pytest.raises(InputError, match="not an action term"):
        check(Rules("river"), plan)


@pytest.mark.parametrize(
    "plan",
    [
        "(1,3) (2,1)",
        "1 3\n2 1",
        "1,3\n2,1",
        "1-3, 2-1",
        "1 3, 2 1",
        "1,3 2,1",
        "[[1, 3], [2, 1]]",
        "{{1,3},{2,1}}",
        'sep=;\n"from";"to"\n"1";"3"\n2;1',
        "Solution:\n---\n1>3 2>1",
    ],
)
def test_pours_as_pairs_of_numbers(plan):
    for puzzle in (Tubes.parse("ABA/BAB/."), BOTTLES):
        assert check(puzzle, plan)._walk.moves == ("pour(1,3)", "pour(2,1)")


@pytest.mark.parametrize("plan", ["1 3 2\n2 1 1", "1,3,2,1", "(1,3,2)", "(0,2) (1,0)"])
def test_numbers_that_may_be_no_pairs(plan):
    with pytest.raises(InputError):
        check(Tubes.parse("ABA/BAB/."), plan)
