% pour: Water goes one way round: each jug pours into the next, and the last into the first.
%
% Run  pysolve pour 8,5,3 --goal 4 --with one-way

% The jugs stand in a ring.
downstream(Jug,Jug+1) :- capacity(Jug,_), capacity(Jug+1,_).
downstream(Jug,1)     :- capacity(Jug,_), not capacity(Jug+1,_).

#program step(t).

% A jug pours only into the next one in the ring.
:- occurs(pour(From,To),t), not downstream(From,To).
