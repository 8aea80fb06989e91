% Speed only: choose the earlier actions first. This rules nothing out, so it always holds.

#program prune(t).

#heuristic occurs(Action,t) : t < 30000. [30000-t,level]
