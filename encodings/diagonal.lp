% slide: Tiles may also slide diagonally.
%
% Run  pysolve slide '2 1 5 0/3 7 4 6' --goal first --with diagonal

% Cells that share a corner are adjacent too.
adjacent(cell(Row,Column),cell(Row2,Column2)) :-
    init(cell(Row,Column),_), init(cell(Row2,Column2),_), |Row-Row2| = 1, |Column-Column2| = 1.
