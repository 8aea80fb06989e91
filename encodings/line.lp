% slide: Several tiles of a row or column may slide together, as one move.
%
% Run  pysolve slide '1 2 3 4/0 5 6 7' --with line

% on_line(From,To,Cell,Next): on the straight way from From to To, Cell is followed by Next.
on_line(cell(R,From),cell(R,To),cell(R,C),cell(R,C+Step)) :-
    init(cell(R,From),_), init(cell(R,To),_), init(cell(R,C),_),
    |To-From| > 1, Step = (To-From) / |To-From|, From*Step <= C*Step < To*Step.
on_line(cell(From,C),cell(To,C),cell(R,C),cell(R+Step,C)) :-
    init(cell(From,C),_), init(cell(To,C),_), init(cell(R,C),_),
    |To-From| > 1, Step = (To-From) / |To-From|, From*Step <= R*Step < To*Step.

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
