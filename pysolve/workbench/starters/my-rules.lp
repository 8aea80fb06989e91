% Rules of your own, which are added to all the others.
%
% A constraint forbids moves. This one would rule out every pour from jug 1 into jug 3:
%
%     :- occurs(pour(1,3),t).

#program step(t).

