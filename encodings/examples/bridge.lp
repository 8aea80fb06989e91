% Bridge and torch: four cross by night, two at a time, at the pace of the slower.
%
% Run  pysolve rules bridge --cheapest

%! alone(Who): Who crosses alone
%! pair(Fast,Slow): Fast and Slow cross together

#include "core.lp".

% The minutes that each needs to cross.
pace(scout,1). pace(guide,2). pace(cook,5). pace(elder,10).
across(here,there). across(there,here).

% All start on this side, with the torch.
init(torch,here).
init(Who,here)  :- pace(Who,_).
goal(Who,there) :- pace(Who,_).

% The bridge bears one or two. Each pair is named once, the faster first.
action(alone(Who))      :- pace(Who,_).
action(pair(Fast,Slow)) :- pace(Fast,Few), pace(Slow,Many), (Few,Fast) < (Many,Slow).

% The look: a pile on each side, and the minutes of each walker.
look_pile(here,1). look_pile(there,2).
look_colour(torch,yellow).
look_colour(Who,sky) :- pace(Who,_).
look_note(Who,(Minutes,min)) :- pace(Who,Minutes).

#program step(t).

% The torch goes with every crossing.
crosses(torch,t).
crosses(Who,t)         :- occurs(alone(Who),t).
crosses((Fast;Slow),t) :- occurs(pair(Fast,Slow),t).

% No one sets out without the torch.
:- crosses(Who,t), holds(torch,Side,t-1), not holds(Who,Side,t-1).

% Whoever crosses ends on the other side.
becomes(Who,To,t) :- crosses(Who,t), holds(Who,From,t-1), across(From,To).

% A crossing costs the minutes of the slower walker.
cost(Minutes,walking,t) :- occurs(alone(Who),t), pace(Who,Minutes).
cost(Minutes,walking,t) :- occurs(pair(_,Slow),t), pace(Slow,Minutes).
