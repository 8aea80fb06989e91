% blocks: One piece along any free path is one move, as Klotski is counted.
%
% Run  pysolve blocks 'AAB/C.B/C..' --goal 'CAA/C../...' --with any-path

#program step(t).

% From a place that it can reach, the piece may go on in any direction.
reaches(Piece,To,Direction,t) :- reaches(Piece,From,_,t), shifts(Piece,From,Direction,To),
                                 not blocked(Piece,To,t).
