% tubes: A run of one colour is poured only if all of it fits.
%
% Run  pysolve tubes ABAB/BABA/. --with whole-run

#program step(t).

% Every unit of the run needs a place.
:- run(N,_,t), not room(N,_,t).
