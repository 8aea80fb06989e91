% Speed only: what the move table says about every plan.
%
% Loaded only if every move rearranges values among cells. The driver gives each kind of
% fact only where it has checked the premise beside it.
% Expects  _first(Time), _hole(Value);
%          _colour(Cell,Colour), if every move takes the lone hole to the other colour;
%          _total(Distances) and _detour(Value,From,To,Extra), if a move shifts one tile;
%          _distance(Value,Cell,Moves) otherwise, as the weaker substitute.

#program prune(t).

% The hole starts on colour 0, and changes colour at every step.
:- _hole(Hole), holds(Cell,Hole,t), _colour(Cell,Colour), _first(First), Colour != (t-First)\2.

% A move that brings its tile no nearer home adds to the length of the plan.
_extra(Extra,t) :- _detour(Value,From,To,Extra), holds(From,Value,t-1), _hole(Hole),
                   holds(From,Hole,t), holds(To,Hole,t-1), not holds(To,Hole,t).

#program finish(t).

% The detours must fit into the moves that the distances leave over.
:- query(t), _total(Total), _first(First), #sum { Extra,T : _extra(Extra,T) } > t-First-Total.

% Every value stays near enough to get home in time.
:- query(t), holds(Cell,Value,T), _distance(Value,Cell,Moves), Moves > t-T,
   _first(First), T >= First.
