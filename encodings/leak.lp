% pour: Every pour spills 1 on the way (-c leak=N for more).
%
% Run  pysolve pour 8,5,3 --goal 1 --with leak

#const leak=1.

doubtful_setting(leak,"is a leak that adds water") :- leak < 0.

#program step(t).

% Less arrives than left. This replaces the usual effect on the receiving jug.
instead(jug(To),Target+Amount-leak,t) :- flows(_,To,Amount,t), holds(jug(To),Target,t-1),
                                         becomes(jug(To),Target+Amount,t), Amount > leak.

% A pour no larger than the leak is lost altogether.
instead(jug(To),Target,t) :- flows(_,To,Amount,t), holds(jug(To),Target,t-1), Amount <= leak.
