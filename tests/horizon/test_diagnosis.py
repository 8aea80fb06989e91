"""A newcomer's slips end in a verdict that names the cause, whichever search gives it."""

import pytest
from support import STEP, command, solve

from pysolve import InputError, Pour, Rules, Slide

WALK = """\
#include "core.lp".
road(home,park; park,shop).
init(me,home). goal(me,shop).
action(walk(From,To)) :- road(From,To).
#program step(t).
at(Place,t) :- holds(me,Place,t-1).

% A walk begins where I am.
:- occurs(walk(From,_),t), not at(From,t).

becomes(me,To,t) :- occurs(walk(_,To),t).
"""

SLIPS = [
    (
        ("Place,t-1", "Place,t"),
        ":9 forbids walk(home,park) and walk(park,shop): A walk begins where I am.",
    ),
    (("Place,t-1", "Place,t"), ":6 reads holds at t, the state after the move"),
    (("To),t).", "To),t), holds(me,home,t)."), "No answer set begins with walk(home,park)"),
    (("To),t).", "To),t), holds(me,home,t)."), ":11 reads holds at t"),
    (("goal(me,shop)", "goal(me,shoop)"), "can never arise (did you mean shop?)"),
    (("becomes(me,", "becomes(place(me),"), ":11 names place(me), which has no start value"),
    (("To),t).", "To),t), road(To,To)."), "No action has an effect"),
    ((":- road(From,To).", ":- road(From,To), From = To."), "There is no action to choose"),
]


@pytest.mark.parametrize("by", [None, "state_search"])
@pytest.mark.parametrize("edit, cause", SLIPS)
def test_the_cause_is_named(edit, cause, by, lp):
    result = solve(Rules(lp(WALK.replace(*edit))), by)
    assert result.status == "unsolvable" and cause in result.hint


def test_a_dead_start_is_the_reason_in_the_plain_loop_too(lp):
    result = solve(Rules(lp(WALK.replace("Place,t-1", "Place,t"))), engine="plain")
    assert result.reason.startswith("No move is legal at the start")


def test_a_value_that_arises_late_is_not_denied(lp):
    late = STEP + "becomes(lamp,on,t) :- t > 60.\n#program base. init(lamp,off). goal(lamp,on)."
    result = solve(Pour((4, 2), goal=1), variants=[lp(late)], max_steps=3)
    assert "never" not in (result.hint or "")


def test_a_correct_puzzle_without_a_plan_is_not_blamed(lp):
    result = solve(Rules(lp(WALK + ":- occurs(walk(park,_),t).")))
    assert (result.status, result.hint, result.warnings) == ("unsolvable", None, ())


def test_a_precondition_at_the_wrong_time_is_named_when_play_gets_stuck_later(lp):
    result = solve(Rules(lp(WALK + ":- occurs(walk(park,_),t), not holds(me,park,t).")))
    assert result.status == "unsolvable" and ":12 reads holds at t" in result.hint


def test_rules_without_any_effect_draw_a_warning(lp):
    result = solve(Rules(lp(WALK.partition("becomes")[0])))
    assert any("no action has an effect" in warning for warning in result.warnings)


@pytest.mark.parametrize("verb", ["", "explore"])
def test_a_forgotten_core_is_the_only_message(verb, lp):
    run = command(f"{verb} rules", lp(WALK.removeprefix('#include "core.lp".')))
    (message,) = run.stderr.splitlines()
    assert run.returncode == 2 and "--with core" in message and '#include "core.lp".' in message


def test_a_forgotten_level_gets_no_verdict(lp):
    drawn = 'init(me,Cell) :- grid(Cell,"S"). goal(me,Cell) :- grid(Cell,"E").'
    with pytest.raises(InputError, match=r":3: .* a level is missing; give one with --grid"):
        solve(Rules(lp(WALK.replace("init(me,home). goal(me,shop).", drawn))))


def test_a_crash_while_advising_keeps_the_verdict(lp):
    crash = """
#script (python)
import os, sys
def alive():
    if "pysolve.horizon.diagnosis" in sys.modules:
        os._exit(1)
    return []
#end.
#program step(t). :- occurs(_,t). :- 1 = @alive().
"""
    run = command("pour 4,2 --goal 2 --allow-scripts --with", lp(crash))
    assert run.returncode == 3 and "Unsolvable" in run.stdout and "advice" in run.stderr


def test_effects_are_not_blamed_when_no_move_is_legal(lp):
    stay_home = lp(STEP + ":- occurs(slide(From,_),t), holds(From,Tile,t-1), goal(From,Tile).")
    result = solve(Slide.parse("0 5 4/3 2 1", "0 5 1/3 4 2"), variants=[stay_home])
    assert "forbids" in result.hint and "No action has an effect" not in result.hint
