% tubes: Ball sort: a move takes only the top unit.
%
% Run  pysolve tubes ABAB/BABA/. --with balls

% Every unit of the run but the first stays where it is.
held_back(2..Top) :- height(Top).
