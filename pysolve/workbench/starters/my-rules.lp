% Rules of your own, which are added to the others. Each kind of puzzle has its own copy.

#program step(t).

% A constraint forbids moves. To try this one on jugs, remove the % in front of it.

% Jug 1 never pours into jug 3.
% :- occurs(pour(1,3),t).

