#const n=9.
time(1..n). at(0,0).
1 { hop(1..2,T) } 1 :- time(T).
at(X+D,T) :- at(X,T-1), hop(D,T), X+D <= 5.
:- at(X,T-1), hop(D,T), X+D > 5.
:- not at(5,n).
#show hop/2.
