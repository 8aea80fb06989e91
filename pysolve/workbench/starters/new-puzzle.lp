% A puzzle to make your own: a knight travels to the far corner of a small board.

#include "core.lp".

#program base.

floor(cell(1..4,1..4)).
init(knight,cell(1,1)).
goal(knight,cell(4,4)).

% The knight may be sent to any cell.
action(jump(knight,To)) :- floor(To).

#program step(t).

% A knight goes two cells one way, and one cell the other way.
:- occurs(jump(knight,cell(R2,C2)),t), holds(knight,cell(R1,C1),t-1), |R2-R1| * |C2-C1| != 2.

becomes(knight,To,t) :- occurs(jump(knight,To),t).
