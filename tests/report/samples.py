"""Puzzles, graphs and plans to draw."""

from itertools import pairwise

from baselines import reference

from pysolve.model.graph import StateGraph
from pysolve.model.walk import Walk
from pysolve.puzzles.blocks.puzzle import Blocks
from pysolve.puzzles.pour.puzzle import Pour
from pysolve.puzzles.slide.puzzle import Slide

BOTTLES = Pour((10, 5, 6), (10, 1, 0), (8, None, None))
BOARD = Slide.parse("4 1 2/0 5 3")
BLOCKS = Blocks.parse("AAB/C.B/C..", "CAA/C../...")
AWKWARD = '<b>&amp;$x^2$"\\N</script>漢\x07'
"""Markup, mathtext, escapes, a glyph that the font lacks and a control character."""
AWKWARD_SHOWN = AWKWARD.replace("\x07", "\ufffd")


class Awkward(Pour):
    """Jugs whose every text is awkward."""

    def title(self):
        return AWKWARD

    def state_line(self, state):
        return AWKWARD

    def scene(self, state, previous=None):
        scene = super().scene(state, previous)
        return scene._replace(labels=(scene.labels[0]._replace(text=AWKWARD),))


def graph_of(puzzle, variants=(), depth_limit=None):
    states, depths, parents, edges = [reference.start(puzzle)], [0], [None], []
    numbers = {states[0]: 0}
    for source, state in enumerate(states):
        if depths[source] == depth_limit:
            break
        for action, after in sorted(reference.moves(puzzle, variants, state).items()):
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
                depths.append(depths[source] + 1)
                parents.append(source)
            edges.append((source, numbers[after], action))
    goals = frozenset(n for n, state in enumerate(states) if reference.is_goal(puzzle, state))
    path = sorted(goals)[:1]
    while path and path[0]:
        path.insert(0, parents[path[0]])
    return StateGraph(states, depths, edges, goals, path, depth_limit not in depths)


def plan_of(puzzle, graph):
    """The states and captions along the graph's path, and a verdict."""
    actions = {(source, target): action for source, target, action in graph.edges}
    captions = [
        puzzle.move_in_words(actions[a, b], graph.states[a], graph.states[b])
        for a, b in pairwise(graph.path)
    ]
    verdict = f"Solved in {len(captions)} moves." if graph.path else "Unsolvable."
    return [graph.states[number] for number in graph.path or [0]], captions, verdict


def walk_along(puzzle, graph):
    """The graph's path, as a page takes it."""
    states, captions, _ = plan_of(puzzle, graph)
    actions = {(source, target): action for source, target, action in graph.edges}
    moves = [actions[step] for step in pairwise(graph.path)]
    return Walk(moves, states, captions, [""] * len(states), puzzle, [None] * len(moves), ())
