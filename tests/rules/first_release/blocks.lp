% Sliding blocks: shift pieces of any shape until some of them are in their places.
%
% Expects  floor(cell(Row,Column)) where there is no wall; part(Piece,Down,Right) for each cell
%          of a piece, counted from its top left corner; init(Piece,Cell) and goal(Piece,Cell)
%          for where that corner is. A piece is its letter in quotes, such as "A".
% Run      pysolve blocks 'AAB/C.B/C..' --goal 'CAA/C../...'

#include "core.lp".
#defined barred/2.

#program base.

heading(up,-1,0). heading(down,1,0). heading(left,0,-1). heading(right,0,1).

% A piece fits where all of its parts are on the floor.
fits(Piece,cell(Row,Column)) :-
    floor(cell(R,C)), part(Piece,D,E), Row = R-D, Column = C-E,
    floor(cell(Row+Down,Column+Right)) : part(Piece,Down,Right).
covers(Piece,cell(Row,Column),cell(Row+Down,Column+Right)) :-
    fits(Piece,cell(Row,Column)), part(Piece,Down,Right).

% A piece may shift by one cell, except in a direction that a variant bars.
shifts(Piece,cell(Row,Column),Direction,cell(Row+Down,Column+Right)) :-
    fits(Piece,cell(Row,Column)), heading(Direction,Down,Right),
    fits(Piece,cell(Row+Down,Column+Right)), not barred(Piece,Direction).

action(move(Piece,To)) :- fits(Piece,To).

#program step(t).

% A place is blocked for a piece if another piece lies on one of its cells.
lies_on(Piece,Cell,t) :- holds(Piece,At,t-1), covers(Piece,At,Cell).
blocked(Piece,To,t)   :- covers(Piece,To,Cell), lies_on(_,Cell,t), not lies_on(Piece,Cell,t).

% A piece can reach a free place one shift away. Variants let it go on from there.
reaches(Piece,To,Direction,t) :- holds(Piece,From,t-1), shifts(Piece,From,Direction,To),
                                 not blocked(Piece,To,t).

% A piece moves only to a place that it can reach, past no other piece.
:- occurs(move(Piece,To),t), not reaches(Piece,To,_,t).

% A move must move the piece.
:- occurs(move(Piece,To),t), holds(Piece,To,t-1).

becomes(Piece,To,t) :- occurs(move(Piece,To),t).
