% pour: A pour costs the amount that it moves.
%
% Run  pysolve pour 2,3,4 --goal 2 --with volume --cheapest

#program step(t).

% Moving water is the work. Other actions cost 1, as usual.
cost(Amount,water,t) :- flows(_,_,Amount,t).
