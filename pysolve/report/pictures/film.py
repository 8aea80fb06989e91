"""A walk as data for the player in a browser: one frame for each state."""

from typing import Any

from pysolve.model.scene import Label, Shape
from pysolve.model.walk import Walk
from pysolve.report.pictures.palette import by_theme


def film(walk: Walk) -> dict[str, Any]:
    """Each frame but the first also has the move that leads to it."""
    puzzle, states = walk.puzzle, walk.states
    # Most shapes and labels recur from state to state, so each is stored once.
    shapes: dict[Shape, int] = {}
    labels: dict[Label, int] = {}
    frames = []
    goal = puzzle.goal_scene()
    for step, state in enumerate(states):
        scene = puzzle.scene(state, states[step - 1] if step else None)
        frame: dict[str, Any] = {
            "shapes": [shapes.setdefault(s, len(shapes)) for s in (*scene.shapes, *goal.shapes)],
            "labels": [labels.setdefault(s, len(labels)) for s in (*scene.labels, *goal.labels)],
            "size": (scene.width, scene.height),
            "line": puzzle.state_line(state),
            "variables": walk.extras[step],
        }
        if step:
            gesture = walk.gesture(step - 1)
            frame["move"] = {
                "action": walk.moves[step - 1],
                "words": walk.words[step - 1],
                "cost": walk.costs[step - 1] if walk.costs else None,
                "arrow": gesture.arrow if gesture else (),
            }
        frames.append(frame)
    themed = [label._replace(colour=label.colour and by_theme(label.colour)) for label in labels]
    return {"shapes": list(shapes), "labels": themed, "frames": frames}
