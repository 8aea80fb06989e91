% For build_kernels.py: a rule with a memory, which calls for A* with the pattern databases.

#program step(t).

% Tile 5 moves on every third step only.
:- occurs(slide(From,_),t), holds(From,5,t-1), t\3 > 0.
