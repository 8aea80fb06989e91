% Lights Out: a press switches a lamp and its four neighbours. Turn them all off.
%
% Expects  a board from --grid, with * for a lit lamp and . for a dark one; or none, for a
%          square that is all lit.
% Run      pysolve rules lights-out --grid '*.*/.../*.*'

#include "core.lp".
#defined grid/2.
#const size=3.

init(cell(1..size,1..size),on) :- not grid(_,_).
init(Cell,on)  :- grid(Cell,"*").
init(Cell,off) :- grid(Cell,".").
bad_grid(Cell,"is neither * nor .") :- grid(Cell,Mark), Mark != "*", Mark != ".", Mark != " ".

lamp(Cell)          :- init(Cell,_).
goal(Cell,off)      :- lamp(Cell).
action(press(Cell)) :- lamp(Cell).

% A lamp's switch is wired to itself, and to the lamps that share a side with it.
reach(0,0; -1,0; 1,0; 0,-1; 0,1).
wired(cell(Row,Column),Lamp) :- lamp(cell(Row,Column)), reach(Down,Right),
                                Lamp = cell(Row+Down,Column+Right), lamp(Lamp).

% The look.
look_text(on,"*").  look_shape(on,star). look_colour(on,yellow).
look_text(off,"."). look_shape(off,dot). look_colour(off,black).

#program step(t).

% Every lamp that is wired to the pressed switch changes.
switched(Lamp,t)    :- occurs(press(Cell),t), wired(Cell,Lamp).
becomes(Lamp,off,t) :- switched(Lamp,t), holds(Lamp,on,t-1).
becomes(Lamp,on,t)  :- switched(Lamp,t), holds(Lamp,off,t-1).
