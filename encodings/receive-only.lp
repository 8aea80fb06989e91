% pour: The last jug only receives (-c receiver=N for another, or add facts receives_only(N)).
%
% Run  pysolve pour 8,5,3,4 --goal _,_,_,2 --with receive-only

#const receiver=last.

receives_only(Jug) :- capacity(Jug,_), Jug = receiver.
receives_only(Jug) :- capacity(Jug,_), not capacity(Jug+1,_), receiver = last.

doubtful_setting(receiver,"is not the number of a jug") :- not receives_only(_).

#program step(t).

% Nothing ever leaves a jug that only receives.
:- receives_only(Jug), holds(jug(Jug),Before,t-1), holds(jug(Jug),After,t), After < Before.
