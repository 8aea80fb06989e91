% Pouring: measure an amount with jugs that have no markings.
%
% Expects  capacity(Jug,Capacity) and init(jug(Jug),Amount), with jugs numbered from 1;
%          goal(jug(Jug),Amount), goal_in_any_jug(Amount) or goal_total(Amount).
% Run      pysolve pour 10,5,6 --start 10,1,0 --goal 8,_,_

#include "core.lp".
#defined goal_in_any_jug/1.
#defined goal_total/1.

#program base.

% Any jug may be poured into any other.
action(pour(From,To)) :- capacity(From,_), capacity(To,_), From != To.

#program step(t).

% A pour needs something in the jug it comes from.
:- occurs(pour(From,_),t), holds(jug(From),0,t-1).

% A pour needs room in the jug it goes to.
:- occurs(pour(_,To),t), holds(jug(To),Full,t-1), capacity(To,Full).

% Water flows until one jug is empty or the other is full.
flows(From,To,Amount,t) :- occurs(pour(From,To),t), capacity(To,Capacity),
                           holds(jug(From),Source,t-1), holds(jug(To),Target,t-1),
                           Amount = #min { Source; Capacity-Target }.

% What leaves one jug arrives in the other.
becomes(jug(From),Source-Amount,t) :- flows(From,_,Amount,t), holds(jug(From),Source,t-1),
                                      Amount <= Source.
becomes(jug(To),Target+Amount,t)   :- flows(_,To,Amount,t), holds(jug(To),Target,t-1),
                                      capacity(To,Capacity), Target+Amount <= Capacity.

#program check(t).

% At the end, some jug holds the wanted amount.
:- query(t), goal_in_any_jug(Amount), not holds(jug(_),Amount,t).

% At the end, the jugs together hold the wanted total.
:- query(t), goal_total(Total), #sum { Amount,Jug : holds(jug(Jug),Amount,t) } != Total.
