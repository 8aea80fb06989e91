% pour: A tap fills any jug, and a drain empties it.
%
% Run  pysolve pour 3,5 --goal 4 --with tap

%! fill(Jug): fill jug Jug from the tap
%! empty(Jug): empty jug Jug

% With a tap, the jugs start empty unless --start says otherwise.
tap.

% Any jug may be filled or emptied.
action(fill(Jug))  :- capacity(Jug,_).
action(empty(Jug)) :- capacity(Jug,_).

#program step(t).

% A full jug cannot be filled.
:- occurs(fill(Jug),t), holds(jug(Jug),Full,t-1), capacity(Jug,Full).

% An empty jug cannot be emptied.
:- occurs(empty(Jug),t), holds(jug(Jug),0,t-1).

% Both go all the way.
becomes(jug(Jug),Full,t) :- occurs(fill(Jug),t), capacity(Jug,Full).
becomes(jug(Jug),0,t)    :- occurs(empty(Jug),t).
