#include "core.lp".
init(frog,0). goal(frog,5). action(hop(1..2)).
#program step(t).
becomes(frog,X+D,t) :- holds(frog,X,t-1), occurs(hop(D),t), X+D <= 5.
:- holds(frog,X,t-1), occurs(hop(D),t), X+D > 5.
