% A robot must visit every square of a board.
#const n = 7.
square(1..n,1..n).
at(1,1,0). seen(1,1,0).

#program step(t).
1 { go(1,0,t); go(-1,0,t); go(0,1,t); go(0,-1,t) } 1.
at(X+DX,Y+DY,t) :- at(X,Y,t-1), go(DX,DY,t), square(X+DX,Y+DY).
:- not at(_,_,t).
seen(X,Y,t) :- at(X,Y,t).
seen(X,Y,t) :- seen(X,Y,t-1).

#program check(t).
:- query(t), square(X,Y), not seen(X,Y,t).
#show go/3.
