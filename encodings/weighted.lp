% slide: A move costs the number on its tile.
%
% Run  pysolve slide '4 1 3/7 2 6/0 5 8' --with weighted --cheapest

#program step(t).

% Every tile that arrives in a cell is paid for.
cost(Tile,Cell,t) :- becomes(Cell,Tile,t), Tile != blank.
