% Frogs and toads change sides. Each only goes forward: one stone on, or over one of the others.
#include "core.lp".
#const n = 10.

stone(1..2*n+1).
init(S,frog) :- stone(S), S <= n.   goal(S,toad) :- init(S,frog).
init(S,toad) :- stone(S), S > n+1.  goal(S,frog) :- init(S,toad).
init(n+1,free).
forward(frog,1; toad,-1).
action(hop(From,To)) :- stone(From), stone(To), 1 <= |From-To| <= 2.

#program step(t).
hopper(Who,t) :- occurs(hop(From,To),t), holds(From,Who,t-1), forward(Who,Way), (To-From)*Way > 0.
:- not hopper(_,t).
:- occurs(hop(_,To),t), not holds(To,free,t-1).
:- occurs(hop(From,To),t), |From-To| = 2, hopper(Who,t), holds((From+To)/2,Who,t-1).
becomes(From,free,t) :- occurs(hop(From,_),t).
becomes(To,Who,t) :- occurs(hop(_,To),t), hopper(Who,t).
