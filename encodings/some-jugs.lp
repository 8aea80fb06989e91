% pour: A goal of several amounts, each in a jug of its own. --goal any=4,4 loads this file.
%
% Expects  goal_in_jugs(Amount,Count): so many jugs hold that amount, whichever they are.
% Run  pysolve pour 8,5,3 --goal any=4,4

#defined goal_in_jugs/2.

#program check(t).

% At the end, enough jugs hold each wanted amount.
:- query(t), goal_in_jugs(Amount,Count), #count { Jug : holds(jug(Jug),Amount,t) } < Count.
