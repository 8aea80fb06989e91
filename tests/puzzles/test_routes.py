"""A move of several legs is told the way that the rules let it go."""

import re
from pathlib import Path

import pytest
from support import CHECK, STEP, check, run_job, solve

from pysolve import Blocks
from pysolve.puzzles.blocks.pieces import find_pieces
from pysolve.puzzles.reading.moves import DIRECTIONS
from pysolve.rules.catalogue import shipped_path
from pysolve.verbs.jobs import Play, Solve

AROUND_A_WALL = Blocks.parse("A#./...", "..A/...")


def test_a_piece_goes_around_a_wall_in_words_and_in_notation():
    result = solve(AROUND_A_WALL, variants=["any-path"])
    assert "move A down 1 and right 2 and up 1" in str(result)
    assert result.short_plan == "A:DRRU"
    for written in (result._walk.words[0], result.short_plan):
        assert check(AROUND_A_WALL, written, variants=["any-path"]).status == "valid"


def test_every_leg_of_a_long_plan_is_free():
    board = Blocks.parse("AB.C/AD#E/F..G/HIJ.", "J:1,1")
    walk = solve(board, variants=["any-path"])._walk
    assert any(" and " in words for words in walk.words)
    for words, before, after in zip(walk.words, walk.states, walk.states[1:], strict=False):
        piece = words.split()[1]
        cells = find_pieces(before)[piece]
        for direction, distance in re.findall(r"([a-z]+) (\d+)", words[len("move A") :]):
            for down, right in [DIRECTIONS[direction]] * int(distance):
                cells = [(row + down, column + right) for row, column in cells]
                assert all(before[row - 1][column - 1] in (".", piece) for row, column in cells)
        assert cells == find_pieces(after)[piece]


def test_the_route_follows_an_edit(lp):
    ring = Blocks.parse("A../.#./...", "A:3,3")
    first_down = STEP + 'blocked("A",cell(1,2),t).'
    first_right = STEP + 'blocked("A",cell(2,1),t).'
    for edit, words in ((first_down, "down 2 and right 2"), (first_right, "right 2 and down 2")):
        assert solve(ring, variants=["any-path", lp(edit)])._walk.words == (f"move A {words}",)


def test_a_jump_claims_no_route(lp):
    jump = lp(STEP + 'reaches("A",cell(1,3),over,t).')
    assert solve(AROUND_A_WALL, variants=[jump])._walk.words == ("move A to row 1, column 3",)


@pytest.mark.parametrize(
    "edit",
    [
        CHECK + "shut(cell(1,2),t)." + STEP + 'blocked("A",C,t) :- shut(C,t-1).',
        CHECK + 'blocked("A",cell(1,2),t).',
        STEP + 'blocked("A",cell(1,2),t) :- query(t).',
        STEP + 'blocked("A",cell(1,2),t) :- not occurs(move("A",cell(3,3)),t-1).',
        STEP + '1 { blocked("A",(cell(1,2);cell(2,1)),t) } 1.',
        STEP + '#external shut(t). blocked("A",cell(1,2),t) :- shut(t).',
        STEP + 'blocked("A",cell(1,2),t) :- shut(t). shut(t) :- holds("A",_,0).',
        STEP + 'late(t+1). blocked("A",cell(1,2),t) :- late(_).',
        'shut :- holds("A",_,0).' + STEP + 'blocked("A",cell(1,2),t) :- shut.',
        "occurs(begin,0). shut :- occurs(_,0)." + STEP + 'blocked("A",cell(1,2),t) :- shut.',
        STEP + "reaches(P,To,down,t) :- reaches(P,From,right,t), shifts(P,From,down,To).",
        STEP + ":- occurs(move(P,To),t), not reaches(P,To,down,t).",
        "heading(right,0,2). heading(down,2,0).",
    ],
)
def test_no_route_is_claimed_where_one_move_does_not_tell_it(edit, lp):
    ring = Blocks.parse("A../.#./...", "A:3,3")
    result = solve(ring, variants=["any-path", lp(edit)])
    assert result._walk.words == ("move A to row 3, column 3",)


def test_no_route_is_claimed_where_it_depends_on_an_undeclared_query(lp):
    core = Path(shipped_path("core")).read_text().replace("#external query(t).", "")
    rules = Path(shipped_path("blocks")).read_text().replace('#include "core.lp".', "")
    last_move = STEP + 'blocked("A",cell(2,1),t) :- query(t).'
    ring = Blocks.parse("A../.#./...", "A:3,3")
    undeclared = lp(core + "#program base." + rules, "undeclared.lp")
    result = solve(ring, rules=undeclared, variants=["any-path", lp(last_move)])
    assert result._walk.words == ("move A to row 3, column 3",)


def test_the_next_cell_may_be_a_long_way_off(lp):
    rules = Path(shipped_path("blocks")).read_text()
    fence = "not barred(Piece,Direction), (Row,Direction) != (1,right)."
    fenced = lp(rules.replace("not barred(Piece,Direction).", fence))
    result = solve(Blocks.parse("A./..", "A:1,2"), rules=fenced, variants=["any-path"])
    assert result._walk.words == ("move A down 1 and right 1 and up 1",)


@pytest.mark.parametrize("verb", [Play, Solve])
def test_routes_count_time_from_the_moves_already_made(verb, lp):
    early = lp(STEP + 'blocked("A",cell(1,2),t) :- t > 1.')
    ring, made = Blocks.parse("A..B/.#../...#", "A:3,3"), ['move("B",cell(2,4))']
    found = run_job(verb(made), ring, variants=["any-path", early])
    words = [choice.words for choice in found.choices] if verb is Play else found._walk.words
    assert "move A down 2 and right 2" in words
