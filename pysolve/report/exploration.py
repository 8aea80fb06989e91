"""The result of `explore`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import StateView
from pysolve.model.walk import Banner, Walk
from pysolve.model.words import counted
from pysolve.report.base import STOPS, Report, heading
from pysolve.report.walk_picture import picture

if TYPE_CHECKING:
    import networkx

_BAR = 40
_MOST_BARS = 60
_STATES_SHOWN = 10


@dataclass(kw_only=True, repr=False, eq=False)
class Exploration(Report):
    """The states that can be reached from the start."""

    formats = ("svg", "png", "html", "dot", "graphml")

    depths: tuple[int, ...] = ()
    move_count: int = 0
    farthest: tuple[StateView, ...] = ()
    complete: bool = False
    goal_depth: int | None = None
    solvable_count: int | None = None
    """How many states can still reach the goal. Only a complete map tells."""
    hardest_length: int | None = None
    hardest_count: int | None = None
    hardest: tuple[StateView, ...] | None = None
    """Those farthest from the goal, or the first thousand of them."""
    amounts: tuple[Any, ...] | None = None
    """Those that can be measured, in a family that measures."""
    drawn: tuple[StateView, ...] | None = None
    drawn_as: Literal["start", "goal"] | None = None
    """The part that the drawn states play in a puzzle of the length asked for."""
    remembers: str | None = None
    """The places of the rules whose memory is part of a state, though it is not shown."""
    _drawn_length: int = 0
    _drawing_remark: str = ""
    _walk: Walk | None = None
    _graph: StateGraph | None = None
    _explore_again: "Callable[[], Exploration] | None" = None
    """With the graph, which takes far more time and memory than the counts."""

    @property
    def state_count(self) -> int:
        return sum(self.depths)

    @property
    def status(self) -> str:
        return "unknown" if self.stopped else "explored"

    def to_networkx(self, plain: bool = False) -> "networkx.MultiDiGraph[Any]":
        from pysolve.report.pictures import to_networkx

        return to_networkx(self.puzzle, self._need_graph(), plain)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.puzzle.name,
            "state_count": self.state_count,
            "move_count": self.move_count,
            "depths": list(self.depths),
            "farthest": self._json_states(self.farthest),
            "complete": self.complete,
            "goal_depth": self.goal_depth,
            "solvable_count": self.solvable_count,
            "hardest_length": self.hardest_length,
            "hardest_count": self.hardest_count,
            "hardest": self._json_states(self.hardest),
            "amounts": None if self.amounts is None else self.puzzle.state_json(self.amounts),
            "drawn": self._json_states(self.drawn),
            "drawn_as": self.drawn_as,
            "remembers": self.remembers,
            "stopped": self.stopped,
        }

    @property
    def verdict(self) -> str:
        states = counted(self.state_count, self.puzzle.state_noun)
        moves = counted(self.move_count, "move")
        if self.complete:
            return f"{states} can be reached, with {moves} between them."
        cause = f" ({STOPS[self.stopped]})" if self.stopped else ""
        if not self.depths:
            return f"No layer of states was finished{cause}."
        reach = counted(max(len(self.depths) - 1, 0), "move")
        return f"{states} within {reach} of the start; the map is not complete{cause}."

    def __str__(self) -> str:
        puzzle, last = self.puzzle, len(self.depths) - 1
        lines = [*heading(puzzle, self._walk.states[0] if self._walk else None), "", *self._bars()]
        if self.farthest and self.drawn is None:
            lines += ["", f"Farthest, at {counted(last, 'move')}:"]
            lines += self._some_of(self.farthest, len(self.farthest))
        if self.drawn:
            way = "from the goal" if self.drawn_as == "start" else "from the start"
            if self.drawn_as == "goal" and any(option.name == "goal" for option in puzzle.options):
                way += ", as goals"
            lines += ["", f"Drawn at exactly {counted(self._drawn_length, 'move')} {way}:"]
            lines += (f"  {puzzle.state_line(state)}" for state in self.drawn)
        elif self.drawn is not None:
            lines += ["", "None drawn."]
        if self._drawing_remark:
            lines.append(self._drawing_remark)
        lines += ["", self.verdict]
        if self.remembers:
            lines.append(f"Two that look alike differ in what is remembered for {self.remembers}.")
        if self.amounts:
            lines.append(f"Amounts that can be measured: {puzzle.state_text(self.amounts)}.")
        if self.goal_depth is not None:
            lines.append(f"The goal is {counted(self.goal_depth, 'move')} away.")
        elif self.complete and puzzle.goal_text():
            lines.append("None of them meets the goal.")
        if self.hardest and self.hardest_length:
            lines.append(
                f"{self.solvable_count:,} of the {self.state_count:,} can still reach the goal. "
                f"Hardest, at {counted(self.hardest_length, 'move')} from it:"
            )
            lines += self._some_of(self.hardest, self.hardest_count or 0)
        return "\n".join(lines)

    def _some_of(self, states: tuple[StateView, ...], count: int) -> list[str]:
        lines = [f"  {self.puzzle.state_line(state)}" for state in states[:_STATES_SHOWN]]
        return [*lines, f"  and {count - len(lines):,} more"] if count > len(lines) else lines

    def _bars(self) -> list[str]:
        span = -(-len(self.depths) // _MOST_BARS) or 1
        firsts = range(0, len(self.depths), span)
        counts = [sum(self.depths[first : first + span]) for first in firsts]
        lines = ["    depth    states"] if counts else []
        for first, count in zip(firsts, counts, strict=True):
            last = min(first + span, len(self.depths)) - 1
            label = str(first) if first == last else f"{first}-{last}"
            lines.append(f"{label:>9} {count:>9,}  {'#' * -(-_BAR * count // max(counts))}")
        return lines

    def _need_graph(self) -> StateGraph:
        if self._graph is None and self._explore_again and self.stopped in (None, "steps"):
            again = self._explore_again()
            self._graph, self._walk = again._graph, again._walk
        if self._graph is None:
            raise InputError("a limit stopped the exploration, so there is no graph; give a depth")
        return self._graph

    def _render(self, ending: str) -> bytes:
        from pysolve.report.pictures import graph_export, graph_picture

        graph = self._need_graph()
        if ending == "html":
            return picture(self._walk, Banner(self.status, self.verdict), ending, graph)
        draw = graph_picture if ending in ("svg", "png") else graph_export
        return draw(self.puzzle, graph, ending)
