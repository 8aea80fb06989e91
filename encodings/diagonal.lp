% slide: Tiles may also slide diagonally.
%
% Run  pysolve slide '2 1 5 0/3 7 4 6' --goal first --with diagonal

% Cells that share a corner are adjacent too.
adjacent(cell(Row,Column),To) :-
    init(cell(Row,Column),_), init(To,_), To = cell((Row-1;Row+1),(Column-1;Column+1)).
