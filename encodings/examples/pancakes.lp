% Pancakes: sort a stack, smallest on top, by turning over its top few with a spatula.
%
% Expects  the sizes from the top down, as digits: --grid 31524; or none, for a sample.
% Run      pysolve rules pancakes --grid 31524

%! flip(Count): turn over the top Count

#include "core.lp".
#defined grid/2.

% pancake(Depth,Size), with depth 1 on top.
pancake(1,4; 2,6; 3,2; 4,5; 5,1; 6,3) :- not grid(_,_).
pancake(Row+Column-1,Size) :- grid(cell(Row,Column),Mark), digit(Mark,Size).
digit("1",1; "2",2; "3",3; "4",4; "5",5; "6",6; "7",7; "8",8; "9",9).
bad_grid(the_stack,"must be one row or column") :- grid(cell(2,_),_), grid(cell(_,2),_).
bad_grid(Cell,"is not a digit from 1 to 9")     :- grid(Cell,Mark), not digit(Mark,_).

% The stack is a board of one column.
init(cell(Depth,1),Size) :- pancake(Depth,Size).

% Turning over one pancake would change nothing.
action(flip(Count)) :- pancake(Count,_), Count > 1.

% The look. The spatula goes under the pancake that is touched.
look_touch(flip(Count),cell(Count,1)) :- pancake(Count,_).
look_width(Size,Size) :- pancake(_,Size).
look_colour(Size,tan) :- pancake(_,Size).

#program step(t).

% The pancakes above the spatula land in reverse order.
becomes(cell(Count+1-Depth,1),Size,t) :- occurs(flip(Count),t), holds(cell(Depth,1),Size,t-1),
                                         Depth <= Count.

#program check(t).

% No pancake lies on a smaller one.
:- query(t), holds(cell(Depth,1),Upper,t), holds(cell(Depth+1,1),Lower,t), Upper > Lower.
