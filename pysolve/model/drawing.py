"""How a state is drawn, and how a move is made on that drawing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Self

from pysolve.model.gesture import Gesture, Spot
from pysolve.model.scene import Key, Label, Scene
from pysolve.model.state import StateView


class Drawing(ABC):
    look_predicates: ClassVar[tuple[tuple[str, int], ...]] = ()
    """The names and arities of the atoms that `with_look` wants."""

    @abstractmethod
    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        """A drawing of a state, with what changed since `previous` picked out."""

    def goal_scene(self) -> Scene:
        """Marks that show the goal, to be laid over any `scene`."""
        return Scene(0, 0, (), ())

    def legend(self) -> list[Key]:
        """What the shapes of a `scene` and of the `goal_scene` mean, where no label says it."""
        return []

    def coordinates(self, state: StateView) -> list[Label]:
        """The numbers of a board's rows and columns, to the left of its `scene` and above it."""
        return []

    def spots(self, state: StateView) -> list[Spot]:
        """The parts of a `scene` that can be touched."""
        return []

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        """How to ask for an action, legal or not, among the `spots`. `after` may be unknown."""
        return None

    def with_sights(self, state: StateView, sights: Sequence[tuple[str, str]]) -> StateView:
        """An equal state, which also shows the cells and things that `look_at/3` derives for it."""
        return state

    def with_look(
        self, atoms: Sequence[str], goal_rules: Sequence[str], warn: Callable[[str], None]
    ) -> Self:
        """The same puzzle, shown as the facts of `base` say, in a family whose rules say that.

        `goal_rules` are the captions of the rules that ask for more at the end than `goal/2`.
        """
        return self
