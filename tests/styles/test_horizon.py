"""Which number is the horizon, and from which value on an answer set is a plan."""

import pytest
from styles.walks import AHEAD, ANY_TIME, FROM_ONE, FROM_ZERO, GOAL, MOVES, WALK, rules
from support import solve

from pysolve import InputError

LINE = """\
#const size=4. place(1..size). at(1,0).
at(X+1,T+1) :- at(X,T), go(X,T), place(X+1).
"""
GUESSED = """\
#const n=9. time(1..n). place(1..5).
1 { at(P,T) : place(P) } 1 :- time(T).
:- at(P,1), P != 1.
:- at(P,T), at(Q,T+1), |P-Q| > 1.
"""
CHOICE = "at(1,0). { go(T) } :- time(T).\n"

FOUND = {
    "a fact": (
        "steps(8). time(1..N) :- steps(N). :- steps(N), not at(4,N)." + CHOICE + MOVES,
        "steps/1",
        3,
    ),
    "a list": ("time(1). time(2)." + CHOICE + MOVES + ANY_TIME, "time/1", 3),
    "a list and a fact": (
        "time(1..5). steps(5). :- steps(N), not at(4,N)." + CHOICE + MOVES,
        "time/1",
        3,
    ),
    "a constant for another": (
        WALK.replace("1..n", "1..m") + "#const m=n-1. :- not at(4,m).",
        "n",
        4,
    ),
    "beside a deadline": (
        WALK.replace("time(T).\n", "time(T), T < d.\n", 1) + "#const d=5." + GOAL,
        "n",
        3,
    ),
    "beside a number that is no time": ("time(1..6)." + CHOICE + MOVES + ANY_TIME, "time/1", 3),
    "beside a place that bounds the guess": (
        LINE + "{ go(X,T) } :- place(X), at(X,T), T < n. :- not at(size,n)."
        "at(X,T+1) :- at(X,T), not go(X,T), T < n.",
        "n",
        3,
    ),
    "of guessed states": (GUESSED + GOAL, "n", 4),
    "of moves that take time": (
        "#const n=9. at(a,0). road(a,b,2; b,c,2; a,c,5). :- not at(c,n)."
        "{ go(X,Y,T) : road(X,Y,_) } 1 :- at(X,T), T = 0..n. at(Y,T+D) :- go(X,Y,T), road(X,Y,D).",
        "n",
        4,
    ),
}


@pytest.mark.parametrize("text, name, length", FOUND.values(), ids=FOUND)
def test_the_horizon_is_found(text, name, length, lp):
    result = solve(rules(lp, text))
    assert (result.horizon, result.length, result.optimal) == (name, length, True)


REFUSED = {
    "queens": (
        "#const n=6. { q(I,1..n) } = 1 :- I = 1..n. :- q(I,J), q(K,J), I < K. :- not q(1,n)."
        ":- q(I,J), q(I+1,J+1).",
        "no time in it",
    ),
    "houses in a row": (GUESSED, "no time in it"),
    "a place that stays": (
        LINE + "{ go(1..4,T) } :- T = 0..9. at(X,T+1) :- at(X,T), not go(X,T), T < 9." + ANY_TIME,
        "no time in it",
    ),
    "a place that goes back": (
        "#const size=4. place(1..size). at(1,0). 1 { go(l,T); go(r,T) } 1 :- T = 0..9."
        "to(X+1,T) :- at(X,T), go(r,T), place(X+1). to(X-1,T) :- at(X,T), go(l,T), place(X-1)."
        "at(X,T+1) :- to(X,T)." + ANY_TIME,
        "no time in it",
    ),
    "the size of the board too": (WALK + ":- not at(n,n).", "n bounds more than the time"),
    "two ranges": (
        "time(0..4). step(0..3). at(1,0). { go(T) } :- step(T)." + AHEAD + ANY_TIME,
        "both step/1 and time/1 end the time",
    ),
    "a goal at the last number": (
        "time(1..8). :- not at(4,8)." + CHOICE + MOVES,
        "walk.lp:1: the time 8",
    ),
    "a goal after it": (
        "time(0..8). :- not at(4,9)." + CHOICE + AHEAD,
        "the time 9 is written out",
    ),
    "a bound before it": (
        "time(1..8). :- go(T), T > 7." + CHOICE + MOVES + ANY_TIME,
        "the time 7 is written out",
    ),
    "no goal": (WALK + "#maximize { P : at(P,n) }.", "has no goal"),
}


@pytest.mark.parametrize("text, words", REFUSED.values(), ids=REFUSED)
def test_doubt_ends_in_a_refusal(text, words, lp):
    with pytest.raises(InputError, match=words):
        solve(rules(lp, text), max_steps=9)


def test_the_option_settles_doubt(lp):
    text = "time(1..8). :- not at(4,8)." + CHOICE + MOVES
    assert solve(rules(lp, text), horizon="time/1").length == 8
    with pytest.raises(InputError, match="it may be time/1"):
        solve(rules(lp, text), horizon="m")


GOALS = {
    "the last of a range": (WALK + ":- time(T), not time(T+1), not at(4,T).", 3),
    "an interval": (WALK + ":- T = 1..n, T = n, not at(4,T).", 3),
    "last/1": (WALK + "last(T) :- time(T), not time(T+1). :- last(T), not at(4,T).", 3),
    "a failure": (WALK + "missed(T) :- time(T), not at(4,T). :- missed(n).", 3),
    "a failure by way of another": (
        WALK + "off(T) :- time(T), not at(4,T). missed(T) :- off(T). :- missed(n).",
        3,
    ),
    "beside an external": (WALK + "#external x. lost(T) :- time(T), not at(4,T). :- lost(n).", 3),
    "the last move": (WALK + "1 { say(P,T) : at(P,T) } 1 :- time(T). :- say(P,n), P != 4.", 3),
    "a maximum": (WALK + ":- N = #max { T : time(T) }, at(P,N), P != 4.", 3),
    "any time at all": (WALK + "won :- at(4,_). :- time(_), not won.", 3),
    "a start at the time 1": (FROM_ONE + ":- at(P,n), P != 4.", 4),
    "a count there": (FROM_ONE + ":- #count { P : at(P,n), P != 4 } > 0.", 4),
    "guessed states there": (GUESSED + ":- at(P,n), P != 4.", 4),
    "the time before the horizon": (FROM_ZERO + ":- at(P,n-1), P != 4.", 4),
    "hidden in the steps": (FROM_ZERO + ":- time(T), not go(T), not at(4,T).", 3),
    "a rule that stops only at the horizon": (
        FROM_ONE.replace("time(T+1)", "T != n") + ANY_TIME,
        4,
    ),
    "a range that stops only there": (
        FROM_ONE.replace("time(1..n).", "time(1). time(T+1) :- time(T), T != n.") + ANY_TIME,
        4,
    ),
    "met at the start": (WALK + ":- not at(1,n).", 0),
    "met, and no last move": (WALK + ":- not at(1,n). :- go(n).", 0),
    "met, and an effect is forbidden": (WALK + "tired(T) :- go(T). :- tired(n). :- at(2,n).", 0),
    "met, and a late condition": (WALK + ":- not at(1,n). :- at(1,n), n > 5.", 0),
    "met, and a late failure": (WALK + "late(T) :- time(T), T > 5. :- late(n). :- at(2,n).", 0),
    "met, and a look back": (WALK + ":- not at(1,n). :- at(2,n-1).", 0),
}


@pytest.mark.parametrize("engine", ["plain", "auto"])
@pytest.mark.parametrize("text, length", GOALS.values(), ids=GOALS)
def test_a_horizon_counts_just_if_the_goal_is_in_force(text, length, engine, lp):
    result = solve(rules(lp, text), engine=engine, max_steps=9)
    assert (result.length, result.optimal) == (length, True)
