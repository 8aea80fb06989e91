"""The loop goes first, and the clock has no say."""

import re
import time

import pytest
from support import BOTTLE_WORDS, BOTTLES, STEP, command, lines_of, only, run_job, solve

import pysolve
from pysolve import Pour, Slide, Tubes
from pysolve.search.schedule import WITH_SHORTCUTS, Schedule
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Solve


@pytest.mark.parametrize(
    "puzzle, found_by, proved_by",
    [
        (BOTTLES, "horizon-loop", "horizon-loop"),
        (Slide.parse("1 2 9 3/4 5 6 7", "first", blank=9), "horizon-loop", "horizon-loop"),
        (Pour((3, 2), goal=3), "horizon-loop", None),
        (Pour((24, 13, 11), goal=12), "state-search", "state-search"),
        (Slide.parse("2 1 3/4 5 6/7 8 0"), None, "parity"),
    ],
)
def test_what_found_and_what_proved(puzzle, found_by, proved_by):
    result = solve(puzzle).to_dict()
    assert (result["found_by"], result["proved_by"]) == (found_by, proved_by)


def test_the_trace_has_a_line_for_each_horizon():
    lines = command(f"{BOTTLE_WORDS} --trace").stderr.splitlines()
    horizons = [
        re.fullmatch(r"horizon (\d): [\d,]+ ground rules, \d+ conflicts, (.*)", x) for x in lines
    ]
    outcomes = [(int(found[1]), found[2]) for found in horizons if found]
    assert outcomes == [*((number, "no plan") for number in range(7)), (7, "a plan")]


def test_the_trace_says_who_takes_over_and_why_not(capfd):
    pysolve.solve(Pour((24, 13, 11), goal=12), trace=True)
    trace = capfd.readouterr().err
    assert "the move table does not apply: the moves do more than rearrange values" in trace
    assert "the state search takes over" in trace and "reports: a plan of 22 moves" in trace


@pytest.mark.parametrize("slow", [Searches.pruned_loop, Searches.state_search])
def test_slowing_a_search_changes_nothing(slow, lp):
    ran = set()

    def watched(search):
        def run(searches):
            for report in search(searches):
                ran.add(search)
                time.sleep(0.02 if search is slow else 0)
                yield report

        return run

    twins = {search: watched(search) for search in (Searches.pruned_loop, Searches.state_search)}

    def short_turns(twins):
        """Short enough for the two to take many turns on an easy board."""
        turns = (
            turn._replace(search=twins.get(turn.search, turn.search), first=1000, later=5000)
            if turn.search in (Searches.pruned_loop, Searches.state_search)
            else turn
            for turn in WITH_SHORTCUTS.turns
        )
        return {"schedule": Schedule(tuple(turns))}

    board = Slide.parse("0 5 2/1 8 7/6 3 4")
    usual, slowed = (
        run_job(Solve(**short_turns(each)), board, engine="asp") for each in ({}, twins)
    )
    assert ran == set(twins) and usual.optimal
    assert (slowed.moves, slowed.method) == (usual.moves, usual.method)


def test_the_plan_is_the_same_on_any_number_of_cores():
    board = "slide '14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3' --goal first --json --jobs"
    (one,), (three,) = (lines_of(command(board, jobs)) for jobs in (1, 3))
    assert (one["length"], one["found_by"]) == (57, "tile-search")
    assert (one["moves"], one["stats"]["nodes"]) == (three["moves"], three["stats"]["nodes"])


def test_a_solve_that_runs_out_of_time_names_any():
    (result,) = lines_of(command("slide '8 6 7/2 5 4/3 0 1' --engine plain --time-limit 1 --json"))
    assert result["stopped"] == "time" and "--any" in result["hint"]


def test_the_tile_search_pays_for_iterations_without_nodes(lp):
    lock = lp(STEP + ":- from(1,t). :- into(1,t).")
    details = {"schedule": only("tile_search", work=50_000), "advise": False}
    result = run_job(Solve(**details), Tubes.parse("AB/BA/."), variants=[lock])
    assert result.status == "unknown" and 10 < result.lower_bound < 200


def test_a_batch_soon_visits_the_few_states_of_an_edited_board(lp):
    edit = """:- occurs(slide(From,cell(2,(1;3))),t), holds(From,4,t-1).
    :- occurs(slide(cell(1,3),cell(1,2)),t), not query(t)."""
    board = Slide([[4, 3, 4], [0, 2, 4]], [[4, 4, 4], [2, 0, 3]])
    (result,) = pysolve.solve_many([board], variants=[lp(STEP + edit)])
    assert result.status == "unsolvable" and result.stats["nodes"] < 50_000_000
