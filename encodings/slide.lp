% Sliding tiles: push tiles into the blank until the board is in order.
%
% Expects  init(cell(Row,Column),Tile) and goal(cell(Row,Column),Tile), where Tile may be
%          blank; goal_any_tile(Cell) for a * in the goal. Rows and columns count from 1.
% Run      pysolve slide '4 1 3/7 2 6/0 5 8'

#include "core.lp".
#defined goal_any_tile/1.

#program base.

% Cells that share a side are adjacent.
adjacent(cell(Row,Column),To) :-
    init(cell(Row,Column),_), init(To,_),
    To = (cell(Row-1,Column); cell(Row+1,Column); cell(Row,Column-1); cell(Row,Column+1)).

% A tile may slide to an adjacent cell.
action(slide(From,To)) :- adjacent(From,To).

#program step(t).

% A tile slides only into a blank.
:- occurs(slide(_,To),t), not holds(To,blank,t-1).

% A blank is not a tile, and does not slide.
:- occurs(slide(From,_),t), holds(From,blank,t-1).

% The tile arrives, and leaves a blank behind.
becomes(To,Tile,t)    :- occurs(slide(From,To),t), holds(From,Tile,t-1), Tile != blank.
becomes(From,blank,t) :- occurs(slide(From,_),t).

#program check(t).

% At the end, a cell marked * holds some tile.
:- query(t), goal_any_tile(Cell), holds(Cell,blank,t).
