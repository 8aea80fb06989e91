"""A puzzle written only in `.lp` files, in text and pictures, as the look in its rules says."""

import os
from collections.abc import Callable, Sequence
from typing import ClassVar, Self

from pysolve.model.errors import BadLevel
from pysolve.model.gesture import Gesture, Spot
from pysolve.model.puzzle import StateView
from pysolve.model.scene import Key, Label, Scene
from pysolve.model.terms import from_term, natural_order, split_term, term_in_words
from pysolve.puzzles.cells import numbered
from pysolve.puzzles.custom.board import Board, has_cells
from pysolve.puzzles.custom.instance import RulesInstance
from pysolve.puzzles.custom.listing import Listing
from pysolve.puzzles.custom.look import PREDICATES, Look, read_look
from pysolve.puzzles.custom.piles import Piles
from pysolve.puzzles.custom.placing import SightedState


class RulesDrawing(RulesInstance):
    look_predicates: ClassVar[tuple[tuple[str, int], ...]] = (*PREDICATES, ("bad_grid", 2))

    def with_look(
        self, atoms: Sequence[str], goal_rules: Sequence[str], warn: Callable[[str], None]
    ) -> Self:
        faults = [split_term(atom)[1] for atom in atoms if atom.startswith("bad_grid(")]
        if self.grid and faults:
            subject, words = min(faults, key=lambda fault: natural_order(fault[0]))
            raise BadLevel(f"{self.place or '--grid'}: {term_in_words(subject)} {from_term(words)}")
        look = read_look(atoms, warn)
        if self.start and (odd := dict(self.start).keys() ^ dict(look.start).keys()):
            warn(f"the start and the rules' init/2 differ in the variable {min(odd)}")
        look.drawing = dict(numbered(self.grid or ()))
        return self.replaced(_view=_view_for(look), _goal_rules=tuple(goal_rules))

    def title(self) -> str:
        names, key = " + ".join(map(os.path.basename, self.files)), self._view.key()
        return f"{names} ({key})" if key else names

    def goal_text(self) -> str:
        return self._goal(self._view.goal_text, "\n")

    def goal_line(self) -> str:
        return self._goal(self._view.goal_line, ". ")

    def _goal(self, show: Callable[[], str], separator: str) -> str:
        """The atoms of `goal/2`, then the captions of the other rules about the end."""
        if self._goal_rules is None:
            return "not yet read from the rules"
        parts = [show()] if self._view.look.goal else []
        return separator.join([*parts, *self._goal_rules]) or "none is stated"

    def state_text(self, state: StateView) -> str:
        return self._view.text(state)

    def state_line(self, state: StateView) -> str:
        return self._view.line(state)

    def step_text(self, before: StateView, after: StateView) -> str:
        return self._view.step(before, after)

    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        return self._view.scene(state, previous or state)

    def goal_scene(self) -> Scene:
        return self._view.goal_scene()

    def legend(self) -> list[Key]:
        return self._view.legend()

    def coordinates(self, state: StateView) -> list[Label]:
        return self._view.coordinates(state)

    def with_sights(self, state: StateView, sights: Sequence[tuple[str, str]]) -> StateView:
        sighted = SightedState(state)
        sighted.sights = tuple(sights)
        return sighted

    def spots(self, state: StateView) -> list[Spot]:
        return self._view.spots(state)

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        return self._view.gesture(action, before, after)


def _view_for(look: Look) -> Listing:
    if any(value in look.piles for _, value in (*look.start, *look.goal)):
        return Piles(look)
    return Board(look) if has_cells(look) else Listing(look)
