% Speed only: no move undoes the last one, since a shortest plan visits no state twice.
%
% Loaded only if the real rules are memoryless and holds/3 is the whole state.
% The last move is exempt, because a goal may ask for a particular last move.
% Expects  _first(Time), the start of the plan;
%          _lone_hole(Value), if every move swaps that one value with a neighbour.

#program prune(t).

% With a lone hole, the state repeats exactly when the hole goes back.
:- _lone_hole(Hole), holds(Cell,Hole,t), holds(Cell,Hole,t-2),
   _first(First), t >= First+2, not query(t).

% Otherwise some variable must differ.
_differs(t) :- holds(Variable,Value,t), not holds(Variable,Value,t-2), not _lone_hole(_).
_differs(t) :- holds(Variable,Value,t-2), not holds(Variable,Value,t), not _lone_hole(_).
:- not _differs(t), not _lone_hole(_), _first(First), t >= First+2, not query(t).
