% A die is rolled across a large board, round some walls. It must end with the 2 on top.
#include "core.lp".
#const n = 30.

wall(R,C) :- R = 1..n, C = 1..n, R\4 = 0, (C+R*3)\17 > 1.
free(R,C) :- R = 1..n, C = 1..n, not wall(R,C).
init(row,1; column,1; top,2; north,1; east,3).
goal(row,n; column,n; top,2).
way(up,-1,0; down,1,0; left,0,-1; right,0,1).
action(roll(Way)) :- way(Way,_,_).

#program step(t).
becomes(row,R+Down,t) :- occurs(roll(Way),t), way(Way,Down,_), holds(row,R,t-1).
becomes(column,C+Right,t) :- occurs(roll(Way),t), way(Way,_,Right), holds(column,C,t-1).
:- holds(row,R,t), holds(column,C,t), not free(R,C).

becomes(top,7-X,t)   :- occurs(roll(up),t), holds(north,X,t-1).
becomes(north,X,t)   :- occurs(roll(up),t), holds(top,X,t-1).
becomes(top,X,t)     :- occurs(roll(down),t), holds(north,X,t-1).
becomes(north,7-X,t) :- occurs(roll(down),t), holds(top,X,t-1).
becomes(top,X,t)     :- occurs(roll(left),t), holds(east,X,t-1).
becomes(east,7-X,t)  :- occurs(roll(left),t), holds(top,X,t-1).
becomes(top,7-X,t)   :- occurs(roll(right),t), holds(east,X,t-1).
becomes(east,X,t)    :- occurs(roll(right),t), holds(top,X,t-1).
