% The time-step core that every puzzle shares: one action a step, until the goal holds.
%
% Expects  init(Variable,Value), goal(Variable,Value), action(Action),
%          and the effects of the chosen action as becomes(Variable,Value,t).
% Shows    occurs(Action,t). Step t leads from state t-1 to state t.
% Run      pysolve rules my-puzzle.lp --with core

#defined goal/2.
#defined instead/3.

#program base.

% The start is the state at time 0.
holds(Variable,Value,0) :- init(Variable,Value).

#program step(t).

% Exactly one action is chosen at each step.
1 { occurs(Action,t) : action(Action) } 1.

% An effect sets its variable, unless a variant gives another value instead.
holds(Variable,Value,t) :- becomes(Variable,Value,t), not instead(Variable,_,t).
holds(Variable,Value,t) :- instead(Variable,Value,t).

% Every other variable keeps its value.
holds(Variable,Value,t) :- holds(Variable,Value,t-1),
                           not becomes(Variable,_,t), not instead(Variable,_,t).

#program check(t).

% The driver makes query(t) true at the last step only.
#external query(t).

% Every goal holds at the end.
:- query(t), goal(Variable,Value), not holds(Variable,Value,t).

#show occurs/2.
