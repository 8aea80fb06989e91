% Towers of Hanoi: move a tower to the last peg, never a disc onto a smaller one.
%
% Run  pysolve rules hanoi -c discs=4

%! move(Size,Peg): move disc Size to peg Peg

#include "core.lp".
#const discs=3.
#const pegs=3.

size(1..discs).

% The value of a disc is its peg. The order on a peg follows from the sizes.
init(disc(Size),1)    :- size(Size).
goal(disc(Size),pegs) :- size(Size).

action(move(Size,1..pegs)) :- size(Size).

% The look: a pile on each peg, with each disc as wide as its size.
look_pile(Peg,Peg)          :- Peg = 1..pegs.
look_text(Peg,peg(Peg))     :- Peg = 1..pegs.
look_text(disc(Size),Size)  :- size(Size).
look_width(disc(Size),Size) :- size(Size).

#program step(t).

% For a disc, a peg is taken if a smaller disc is on it.
taken(Peg,Size,t) :- holds(disc(Smaller),Peg,t-1), size(Size), Smaller < Size.

% A disc that moves leaves its peg.
:- occurs(move(Size,Peg),t), holds(disc(Size),Peg,t-1).

% A disc cannot be pulled from under another.
:- occurs(move(Size,_),t), holds(disc(Size),Peg,t-1), taken(Peg,Size,t).

% A disc never lands on a smaller one.
:- occurs(move(Size,Peg),t), taken(Peg,Size,t).

% The disc arrives.
becomes(disc(Size),Peg,t) :- occurs(move(Size,Peg),t).
