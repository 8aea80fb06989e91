at(0,0).
#program step(t).
1 { hop(1..2,t) } 1.
at(X+D,t) :- at(X,t-1), hop(D,t), X+D <= 5.
:- at(X,t-1), hop(D,t), X+D > 5.
#program check(t).
#external query(t).
:- query(t), not at(5,t).
#show hop/2.
