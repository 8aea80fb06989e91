"""A* on the circuit, with the pattern databases of the rules without memory."""

from math import inf

import pytest
from support import STEP, assert_answer, run_job, solve

from pysolve import Slide
from pysolve.search import conditions as when
from pysolve.search.compiled.by_databases import AStarByDatabases
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Solve

_SETTING_UP = (
    Turn(each, inf) for each in (Searches.start_check, Searches.move_table, Searches.compiler)
)
SCHEDULE = Schedule((*_SETTING_UP, Turn(Searches.estimated_search, inf, 0, when.has_estimate)))
MOVED = STEP + "moved(Tile,t) :- occurs(slide(From,_),t), holds(From,Tile,t-1).\n"
EVERY_THIRD = ":- moved(2,t), t\\3 > 0."


def guided(board, edit):
    result = run_job(Solve(schedule=SCHEDULE, advise=False), board, variants=[edit])
    assert "A* search with pattern databases" in result.method
    return result


@pytest.mark.parametrize(
    "board, edit",
    [
        (Slide.parse("4 1 3/7 2 6/0 5 8"), EVERY_THIRD),
        (Slide([[2, 1, 1], [0, 3, 2]], [[1, 1, 2], [2, 3, 0]]), EVERY_THIRD),
        (Slide([[3, 2, 0], [0, 1, 4]], [[1, 2, 3], [4, 0, 0]]), ":- moved(N,t), moved(N,t-1)."),
        (Slide.parse("0 5 4/3 2 1"), ":- #count { T : moved(1,T) } > 2."),
    ],
    ids=["a clock", "like tiles", "two blanks", "a count"],
)
def test_it_agrees_with_the_blind_search(board, edit, lp):
    file = lp(MOVED + edit)
    assert_answer(guided(board, file), solve(board, "compiled_search", variants=[file]).length)


def test_it_takes_up_few_states(lp):
    result = guided(Slide.parse("8 6 7/2 5 4/3 0 1"), lp(MOVED + ":- moved(2,t), t < 4."))
    assert result.length == 31 and result.stats["expanded"] < 5000


def test_a_state_that_was_closed_too_early_is_opened_again(lp, monkeypatch):
    """Any estimate stays true if it is lowered. Here only the right first move keeps its own."""
    board, file = Slide.parse("4 1 2/5 3 0"), lp(MOVED + ":- moved(5,t), t < 2.")
    length, guess = solve(board, "compiled_search", variants=[file]).length, AStarByDatabases.guess

    def jumping(self, moves, wanted):
        guesses = guess(self, moves, wanted)
        return guesses * ((moves.sources[wanted] == 0) & (guesses == length - 1))

    monkeypatch.setattr(AStarByDatabases, "guess", jumping)
    assert_answer(guided(board, file), length)
