% blocks: Pieces move only lengthwise, and any distance is one move.
%
% Run  pysolve blocks '..B./AAB./..../.CC.' --goal '..../..AA/..../....' --with rush-hour

% A wide piece cannot move up or down, and a tall one cannot move sideways.
barred(Piece,(up;down))    :- part(Piece,_,Right), Right > 0.
barred(Piece,(left;right)) :- part(Piece,Down,_), Down > 0.

#program step(t).

% From a place that it can reach, the piece may go straight on.
reaches(Piece,To,Direction,t) :- reaches(Piece,From,Direction,t), shifts(Piece,From,Direction,To),
                                 not blocked(Piece,To,t).
