% River crossing: a farmer ferries a wolf, a goat and a cabbage, one at a time.
%
% Run  pysolve rules river

%! row: cross alone
%! ferry(Cargo): cross with the Cargo

#include "core.lp".

cargo(wolf;goat;cabbage).
devours(wolf,goat). devours(goat,cabbage).
opposite(west,east). opposite(east,west).

% All start on the west bank, and are bound for the east.
traveller(farmer). traveller(Cargo) :- cargo(Cargo).
init(Who,west) :- traveller(Who).
goal(Who,east) :- traveller(Who).

% The boat takes the farmer, and at most one other.
action(row).
action(ferry(Cargo)) :- cargo(Cargo).

% The look: a pile of travellers on each bank.
look_pile(west,1). look_pile(east,2).
look_colour(farmer,sky). look_colour(wolf,grey). look_colour(goat,cream). look_colour(cabbage,lime).

#program step(t).

aboard(farmer,t).
aboard(Cargo,t) :- occurs(ferry(Cargo),t).

% Cargo boards only from the farmer's bank.
:- aboard(Who,t), holds(farmer,Bank,t-1), not holds(Who,Bank,t-1).

% Whoever is aboard lands on the opposite bank.
becomes(Who,There,t) :- aboard(Who,t), holds(Who,Here,t-1), opposite(Here,There).

#program check(t).

% Without the farmer, the wolf is never left with the goat, nor the goat with the cabbage.
:- devours(Eater,Meal), holds(Eater,Bank,t), holds(Meal,Bank,t), not holds(farmer,Bank,t).
