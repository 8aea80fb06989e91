"""Moves with the states between them, for a person."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.gesture import Gesture
from pysolve.model.notation import Leg, PieceRoute
from pysolve.model.puzzle import Puzzle, StateView
from pysolve.model.scene import Point


class Banner(NamedTuple):
    """The verdict on a walk, as a page puts it at the top."""

    status: str
    verdict: str
    details: tuple[str, ...] = ()


class Refusal(NamedTuple):
    """A move that the rules do not allow."""

    move: str
    """In words, or else as it was written."""
    reason: str
    place: str | None = None
    """The `file:line` of the rule against it."""
    rule: str = ""
    """That rule, as it is written."""
    arrow: tuple[Point, ...] = ()


class Walk(NamedTuple):
    moves: tuple[str, ...]
    states: tuple[StateView, ...]
    words: tuple[str, ...]
    """Each move in words."""
    extras: tuple[str, ...]
    """For each state, the variables that a variant has added."""
    puzzle: Puzzle
    """With the look that its rules give it, which a stopped job could not otherwise pass on."""
    routes: tuple[PieceRoute | None, ...]
    """For each move: the way that it went, if the rules had to be asked."""
    variants: tuple[str, ...]
    """The names of the rule files that were added to the puzzle's own."""
    costs: tuple[int, ...] = ()
    """Of each move. Empty if the rules state none."""

    def captions(self) -> Sequence[str]:
        """Each move in words, with its cost and the running total if there are costs."""
        if not self.costs:
            return self.words
        rows = zip(self.words, self.costs, accumulate(self.costs), strict=True)
        return [f"{words} (cost {cost:,}, total {total:,})" for words, cost, total in rows]

    def gesture(self, index: int) -> Gesture | None:
        """That of a move, counted from 0."""
        if route := self.routes[index]:
            return route.gesture
        return self.puzzle.gesture(self.moves[index], *self.states[index : index + 2])

    def lines(self, puzzle: Puzzle) -> list[str]:
        """One move a line, ending in its action term so that `check` can read it back."""
        texts = [puzzle.step_text(before, after) for before, after in pairwise(self.states)]
        captions = self.captions()
        digits = len(str(len(self.moves)))
        word_width, state_width = (max(map(len, column), default=0) for column in (captions, texts))
        lines = []
        rows = zip(self.moves, captions, texts, self.extras[1:], strict=True)
        for number, (move, words, text, extra) in enumerate(rows, 1):
            label = f"{number:>{digits + 1}}. {words:<{word_width}}"
            if "\n" in text:
                lines.append(f"{label}  {extra}  [{move}]" if extra else f"{label}  [{move}]")
                lines += (" " * (digits + 5) + row for row in text.split("\n"))
            else:
                lines.append(
                    f"{label}  ->  {text:<{state_width}}  {extra and extra + '  '}[{move}]"
                )
        return lines

    def count_pushes(self) -> int | None:
        return self.puzzle.count_pushes(self.states)

    def along(self, ways: Sequence[Sequence[Leg]]) -> "Walk":
        """The same walk, in which each move with a route takes the given way, if it has one."""
        routes, words = list(self.routes), list(self.words)
        for index, (legs, usual) in enumerate(zip(ways, self.routes, strict=True)):
            if usual and (own := self.puzzle.route(self.moves[index], self.states[index], legs)):
                routes[index], words[index] = own, words[index].replace(usual.words, own.words)
        return self._replace(routes=tuple(routes), words=tuple(words))

    def short_line(self) -> str:
        """The moves in the family's notation. One that would not read back stays an action term."""
        shorts = list(map(self._short, self.moves, pairwise(self.states), self.routes))
        if None not in shorts:
            return self.puzzle.between_moves.join(filter(None, shorts))
        return " ".join(short or move for short, move in zip(shorts, self.moves, strict=True))

    def _short(
        self, move: str, ends: tuple[StateView, StateView], route: PieceRoute | None
    ) -> str | None:
        short = route.short if route else self.puzzle.short_move(move, *ends)
        try:
            pieces = self.puzzle.split_moves(short or "")
            meanings = self.puzzle.read_move(pieces[0], ends[0]) if len(pieces) == 1 else []
        except InputError:
            return None
        return short if meanings == [move] else None
