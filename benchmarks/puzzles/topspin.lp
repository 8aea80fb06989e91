% Top-Spin: a ring of tokens turns, and a turntable reverses the first four.
#include "core.lp".
#const n = 10.

place(1..n).
init(1,3; 2,9; 3,1; 4,6; 5,10; 6,2; 7,8; 8,5; 9,7; 10,4).
goal(P,P) :- place(P).
action(left; right; spin).

#program step(t).
becomes(P,Token,t) :- occurs(left,t), place(P), holds(P\n+1,Token,t-1).
becomes(P\n+1,Token,t) :- occurs(right,t), holds(P,Token,t-1).
becomes(5-P,Token,t) :- occurs(spin,t), holds(P,Token,t-1), P <= 4.
