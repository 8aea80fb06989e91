% slide: Several tiles of a row or column may slide together, as one move.
%
% Run  pysolve slide '1 2 3 4/0 5 6 7' --with line

% A line runs along a row or a column.
line_heading(0,1). line_heading(0,-1). line_heading(1,0). line_heading(-1,0).

% on_line(From,To,Cell,Next): on the straight way from From to To, Cell is followed by Next.
on_line(cell(R,C), cell(R2,C2), cell(R+I*Down,C+I*Right), cell(R+(I+1)*Down,C+(I+1)*Right)) :-
    init(cell(R,C),_), init(cell(R2,C2),_), Length = |R2-R| + |C2-C|, Length > 1,
    line_heading(Down,Right), R2 = R+Length*Down, C2 = C+Length*Right, I = 0..Length-1.

% shift(From,To) pushes every tile from From onward one cell toward the blank at To.
action(shift(From,To)) :- on_line(From,To,_,_).

#program step(t).

% A line of tiles shifts only toward a blank.
:- occurs(shift(_,To),t), not holds(To,blank,t-1).

% The line has no gap in it.
:- occurs(shift(From,To),t), on_line(From,To,Cell,_), holds(Cell,blank,t-1).

% Each tile takes the next cell, and the line leaves a blank behind.
becomes(Next,Tile,t)  :- occurs(shift(From,To),t), on_line(From,To,Cell,Next),
                         holds(Cell,Tile,t-1), Tile != blank.
becomes(From,blank,t) :- occurs(shift(From,_),t).
