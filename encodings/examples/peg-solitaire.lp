% Peg solitaire: jump pegs over one another, removing each one jumped, until one is left.
%
% Expects  a board from --grid, with o for a peg and . for an empty hole; or none, for a sample.
% Run      pysolve rules peg-solitaire

%! jump(From,Over,To): jump from From to To

#include "core.lp".
#defined grid/2.

% The sample is a cross of six pegs on the English board.
hole(cell(1..7,3..5); cell(3..5,1..7)) :- not grid(_,_).
filled(cell(2..5,4); cell(3,3..5))     :- not grid(_,_).

% A drawn board takes its place.
hole(Cell)   :- grid(Cell,("o";".")).
filled(Cell) :- grid(Cell,"o").
bad_grid(Cell,"is not o, . or a space") :- grid(Cell,Mark), not hole(Cell), Mark != " ".

init(Cell,peg)   :- filled(Cell).
init(Cell,empty) :- hole(Cell), not filled(Cell).

% A jump runs along three holes of a row or a column.
direction(-1,0; 1,0; 0,-1; 0,1).
action(jump(cell(Row,Column),Over,To)) :-
    hole(cell(Row,Column)), direction(Down,Right),
    Over = cell(Row+Down,Column+Right), hole(Over),
    To = cell(Row+2*Down,Column+2*Right), hole(To).

% The look.
look_text(peg,"o").   look_shape(peg,circle). look_colour(peg,brown).
look_text(empty,"."). look_shape(empty,dot).

#program step(t).

% A peg jumps, and it jumps over a peg.
:- occurs(jump(From,Over,_),t), holds((From;Over),empty,t-1).

% It lands in an empty hole.
:- occurs(jump(_,_,To),t), holds(To,peg,t-1).

% Two holes are emptied, and one is filled.
becomes(From,empty,t) :- occurs(jump(From,_,_),t).
becomes(Over,empty,t) :- occurs(jump(_,Over,_),t).
becomes(To,peg,t)     :- occurs(jump(_,_,To),t).

#program check(t).

% A single peg is left.
:- query(t), not 1 { holds(Cell,peg,t) : hole(Cell) } 1.
