"""The loop goes first, and the clock has no say."""

import re
import time

import pytest
from support import BOTTLE_WORDS, BOTTLES, STEP, command, lines_of, only, run_job, solve, task_of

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

    def watched(search, pause):
        def run(searches):
            for report in search(searches):
                ran.add(search)
                time.sleep(pause if search is slow else 0)
                yield report

        return run

    both = Searches.pruned_loop, Searches.state_search

    def short_turns(pause):
        """Short enough for the two to take many turns on an easy board."""
        twins = {search: watched(search, pause) for search in both}
        turns = (
            turn._replace(search=twins.get(turn.search, turn.search), first=1000, later=5000)
            if turn.search in (Searches.pruned_loop, Searches.state_search)
            else turn
            for turn in WITH_SHORTCUTS.turns
        )
        return {"schedule": Schedule(tuple(turns))}

    board = Slide.parse("0 5 2/1 8 7/6 3 4")
    usual, slowed = (run_job(Solve(**short_turns(each)), board, engine="asp") for each in (0, 0.02))
    assert ran == set(both) and usual.optimal
    assert (slowed.moves, slowed.method) == (usual.moves, usual.method)


def test_the_plan_is_the_same_on_any_number_of_cores():
    board = "slide '14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3' --goal first --json --jobs"
    (one,), (three,) = (lines_of(command(board, jobs)) for jobs in (1, 3))
    assert (one["length"], one["found_by"]) == (57, "tile-search")
    assert (one["moves"], one["stats"]["nodes"]) == (three["moves"], three["stats"]["nodes"])


def remedy(puzzle, **options):
    """What a limit would add, if it ended the search at its last news before the verdict."""
    sent = []
    Solve(advise=False).run(task_of(puzzle, **options), lambda *event: sent.append(event))
    return [result for kind, result in sent if kind == "partial"][-1]._remedy


def test_a_limit_names_the_one_remedy_that_helps(lp):
    hanoi = pysolve.Rules(["hanoi"])
    assert "--any" in remedy(hanoi, constants={"discs": 8})
    assert remedy(hanoi, constants={"discs": 8}, count=True) is None
    assert remedy(BOTTLES) is None
    assert "Without --engine asp" in remedy(BOTTLES, engine="asp")
    two_starts = lp("{ mode }." + STEP + ":- mode, occurs(move(1,2),t).")
    assert "one single state" in remedy(hanoi, constants={"discs": 6}, variants=[two_starts])


def test_a_solve_that_runs_out_of_time_gives_its_remedy():
    (result,) = lines_of(command("slide '8 6 7/2 5 4/3 0 1' --engine plain --time-limit 1 --json"))
    assert result["stopped"] == "time" and "--any" not in result["hint"]
    assert "Without --engine plain" in result["hint"] or "--time-limit" in result["hint"]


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


def test_a_rule_about_the_last_move_is_set_aside_first(lp, capfd):
    rule = ":- occurs(move(Disc,_),t), occurs(move(Disc,_),t-1)."
    pysolve.solve(
        pysolve.Rules(["hanoi"]), constants={"discs": 7}, variants=[lp(STEP + rule)], trace=True
    )
    assert re.search(r"the relaxed \w+ search reports: a plan of 127", capfd.readouterr().err)


def test_a_plan_of_the_relaxed_rules_is_only_a_proposal(lp):
    """The smallest disc has to make every second move of the shortest plan."""
    rule = ":- occurs(move(1,_),t), occurs(move(2,_),t-1)."
    options = {"constants": {"discs": 3}, "variants": [lp(STEP + rule)]}
    hanoi = pysolve.Rules(["hanoi"])
    turns = tuple(turn for turn in WITH_SHORTCUTS.turns if turn.search != Searches.horizon_loop)
    result = run_job(Solve(schedule=Schedule(turns)), hanoi, **options)
    plain = solve(hanoi, engine="plain", max_steps=14, **options)
    assert result.length == plain.length != 7


def test_a_long_walk_is_compiled(lp):
    """Each round of grounding reaches one more square, and no number grows by itself."""
    walk = """square(0..150). init(at,cell(0,0)). goal(at,cell(150,150)). action(go(-1;1)).
    next(cell(X,X),D,cell(X+D,X+D)) :- square(X), square(X+D), action(go(D)).
    #program step(t).
    becomes(at,Y,t) :- occurs(go(D),t), holds(at,X,t-1), next(X,D,Y).
    """
    assert solve(pysolve.Rules([lp(walk)]), by="compiled_search", variants=["core"]).length == 150


def test_values_that_only_illegal_moves_reach_do_not_swell_the_circuit(lp, capfd):
    board = """init(row,1; column,1). goal(row,30; column,30).
    action(go(row,(-1;1)); go(column,(-1;1))).
    #program step(t).
    becomes(V,X+D,t) :- occurs(go(V,D),t), holds(V,X,t-1).
    :- holds(row,R,t), holds(column,C,t), not 0 < R < 31.
    :- holds(row,R,t), holds(column,C,t), not 0 < C < 31.
    """
    pysolve.solve(pysolve.Rules([lp(board)]), variants=["core"], trace=True)
    trace = capfd.readouterr().err
    assert "a plan of 58 moves" in trace
    assert int(re.search(r"on states of (\d+) bits", trace)[1]) <= 14
