% Sokoban: push every box onto a target. Each step of the keeper is a move.
%
% Expects  levels from --grid: # wall, @ keeper, $ box, . target, + and * those two on a target.
%          The letters p, b, P and B stand for @, $, + and *.
% Run      pysolve rules sokoban --grid '######/#@ $.#/######'

#include "core.lp".
#defined grid/2.

% Without --grid, the level is a small sample.
mark(Cell,Mark) :- grid(Cell,Mark).
mark(Cell,Mark) :- sample(Cell,Mark), not grid(_,_).
sample((cell((1;5),1..6); cell(2..4,(1;6))),"#"). sample(cell(2..4,2..5)," ").
sample(cell(2,2),"@"). sample(cell(3,3..4),"$"). sample(cell(3,5; 2,3),".").

% What the characters mean. The floor is all that the keeper could walk to without the boxes.
wall(Cell)   :- mark(Cell,"#").
keeper(Cell) :- mark(Cell,("@";"+";"p";"P")).
box(Cell)    :- mark(Cell,("$";"*";"b";"B")).
target(Cell) :- mark(Cell,(".";"+";"*";"P";"B")).
floor(Cell)  :- keeper(Cell).
floor(Cell)  :- box(Cell).
floor(Cell)  :- target(Cell).
floor(To)    :- beside(_,_,To).
direction(up,-1,0; down,1,0; left,0,-1; right,0,1).
beside(cell(Row,Column),Way,To) :- floor(cell(Row,Column)), direction(Way,Down,Right),
                                   To = cell(Row+Down,Column+Right), mark(To,_), not wall(To).

% A slip in the drawing is an error.
known("#";"@";"+";"$";"*";".";"p";"P";"b";"B";" ";"-";"_").
bad_grid(Cell,"is none of # @ + $ * . and the space") :- grid(Cell,Mark), not known(Mark).
bad_grid(the_level,"needs exactly one keeper, @ or +") :- not 1 { keeper(Cell) } 1.
bad_grid(the_level,"needs as many boxes as targets")   :- Boxes = #count { Cell : box(Cell) },
                                                          Boxes != #count { Cell : target(Cell) }.

init(keeper,Cell) :- keeper(Cell).
init(Cell,box)    :- box(Cell).
init(Cell,empty)  :- floor(Cell), not box(Cell).
goal(Cell,box)    :- target(Cell).
action(go(Way))   :- direction(Way,_,_).

% Plans are written as LURD, with a capital for each move that shifts a box.
lurd_pushes(box).

% The look: the usual characters, and a shape for each.
look_ground(Cell,wall)   :- wall(Cell).
look_ground(Cell,target) :- target(Cell).
look_text(keeper,"@"; box,"$"; target,"."; empty," "; keeper,target,"+"; box,target,"*").
look_shape(keeper,circle; box,diamond; target,square).
look_colour(keeper,blue; box,brown; target,mint).

#program step(t).

% The keeper steps to the next cell, and pushes any box that is there.
enters(To,t)    :- occurs(go(Way),t), holds(keeper,From,t-1), beside(From,Way,To).
pushed(Cell,t)  :- enters(Cell,t), holds(Cell,box,t-1).
lands(Beyond,t) :- occurs(go(Way),t), pushed(Cell,t), beside(Cell,Way,Beyond).

% A wall stops the keeper.
:- not enters(_,t).

% A wall or another box stops a box.
:- pushed(_,t), not lands(_,t).
:- lands(Cell,t), holds(Cell,box,t-1).

% The keeper moves, and so does a box that was pushed.
becomes(keeper,To,t)  :- enters(To,t).
becomes(Cell,empty,t) :- pushed(Cell,t).
becomes(Cell,box,t)   :- lands(Cell,t).
