% slide: The board wraps around, from left to right and from top to bottom.
%
% Run  pysolve slide '2 1 3/4 5 6/7 8 0' --with wrap

% The two ends of a row face each other, and so do the two ends of a column.
opposite_ends(cell(Row,1),cell(Row,Last)) :-
    init(cell(Row,Last),_), not init(cell(Row,Last+1),_), Last > 1.
opposite_ends(cell(1,Column),cell(Last,Column)) :-
    init(cell(Last,Column),_), not init(cell(Last+1,Column),_), Last > 1.

adjacent(From,To) :- opposite_ends(From,To).
adjacent(From,To) :- opposite_ends(To,From).
