"""A walker who may go one place on at each time, in several styles. None of them has a goal."""

from pysolve import Rules

MOVES = """\
at(P+1,T) :- at(P,T-1), go(T), P < 6.
at(P,T) :- at(P,T-1), not go(T), time(T).
#show go/1.
"""
AHEAD = """\
at(P+1,T+1) :- at(P,T), go(T), P < 6.
at(P,T+1) :- at(P,T), not go(T), time(T+1).
#show go/1.
"""
WALK = "#const n=9. time(1..n). at(1,0). { go(T) } :- time(T).\n" + MOVES
FROM_ZERO = "#const n=9. time(0..n). at(1,0). { go(T) } :- time(T), T < n.\n" + AHEAD
FROM_ONE = "#const n=9. time(1..n). at(1,1). { go(T) } :- time(T), T < n.\n" + AHEAD
GOAL = ":- not at(4,n).\n"
ANY_TIME = "won :- at(4,T). :- not won.\n"


def rules(lp, text):
    return Rules([lp(text, "walk.lp")])
