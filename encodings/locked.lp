% slide: Tile 1 never moves (-c locked=N for another, or add facts locked_tile(N)).
%
% Run  pysolve slide '1 3 6/4 2 0/7 5 8' --with locked

#const locked=1.

locked_tile(locked).

% A tile that is not a number is written in quotes.
doubtful_setting(Tile,"is not a tile of this board") :- locked_tile(Tile), not init(_,Tile).

#program step(t).

% Nothing disturbs a locked tile.
:- locked_tile(Tile), holds(Cell,Tile,t-1), becomes(Cell,_,t).
