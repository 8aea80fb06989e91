% Water sort: pour from tube to tube until each is empty or full of one colour.
%
% Expects  tube(Tube), numbered from 1; height(Top); init(unit(Tube,Height),Colour), where
%          height 1 is the bottom, and Colour is a string or air.
% Run      pysolve tubes ABAB/BABA/.

#include "core.lp".
#defined held_back/1.

#program base.

% Any tube may be poured into any other.
action(pour(From,To)) :- tube(From), tube(To), From != To.

#program step(t).

% Only two tubes matter to a pour: its source and its target.
from(Tube,t) :- occurs(pour(Tube,_),t).
into(Tube,t) :- occurs(pour(_,Tube),t).
source(Height,Colour,t) :- from(Tube,t), holds(unit(Tube,Height),Colour,t-1), Colour != air.
target(Height,Colour,t) :- into(Tube,t), holds(unit(Tube,Height),Colour,t-1).

% The run is the source's top colour, as deep as it goes. Its units count from the top.
colour(Colour,t)    :- run(1,Height,t), source(Height,Colour,t).
run(1,Height,t)     :- source(Height,_,t), not source(Height+1,_,t).
run(N+1,Height-1,t) :- run(N,Height,t), source(Height,Colour,t), source(Height-1,Colour,t).

% The room is the target's air. Its places count from the bottom.
room(1,Height,t)     :- target(Height,air,t), not target(Height-1,air,t).
room(N+1,Height+1,t) :- room(N,Height,t), target(Height+1,air,t).

% An empty tube has nothing to pour.
:- not run(1,_,t).

% A full tube takes no more.
:- not room(1,_,t).

% A colour lands only on the same colour, or in an empty tube.
:- colour(Colour,t), room(1,Height,t), Height > 1, not target(Height-1,Colour,t).

% As much of the run flows as fits: its Nth unit goes to the Nth place of the room.
flows(N,t) :- run(N,_,t), room(N,_,t), not held_back(N).
becomes(unit(Tube,Height),air,t)    :- from(Tube,t), flows(N,t), run(N,Height,t).
becomes(unit(Tube,Height),Colour,t) :- into(Tube,t), flows(N,t), room(N,Height,t), colour(Colour,t).

#program check(t).

% At the end, each tube is empty or full of one colour.
:- query(t), holds(unit(Tube,Height),Colour,t), not holds(unit(Tube,1),Colour,t).
