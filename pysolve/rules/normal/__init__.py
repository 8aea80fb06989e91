"""Brings any planning program into one normal form: a start, a step and a goal over state atoms.

Each pass rewrites rules exactly, or declines with a place and a reason.

    candidates, flow, horizon   find the number that bounds the time of a program without steps
    successors, ranges, timed   read its predicates such as next/2 and time/1 as arithmetic
    spelling, spans             say at which times each of its rules is in force
    goals                       says from which horizon on its goal is
    alignment                   lines those times up with the steps 1, 2, 3, ...
    splitting, placing          sort its rules into `base`, `step` and `check`

    shifting    does the like for a program whose step t speaks of t+1 or t-1
    naming      says which atoms are the actions, and what a step costs
    translation runs those passes, on a program that is not in the shared vocabulary

    wordings    reduces the many ways to speak of earlier steps to a few
    events      reads what a rule asks of one earlier step
    past        keeps in the state that such an event has happened, and how long ago
    since       keeps that it has happened, and nothing has undone it
    counters    keeps how often it has happened
    saturation  says how far such a counter has to count
    ahead       keeps what a rule says about a later step
    clock       keeps the step number
    folding     runs those passes
    memory      tests that what remains only relates one state to the next
    form        is the result, and all that the searches know
"""
