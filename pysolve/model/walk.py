"""Moves with the states between them, for a person."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle, StateView


class Walk(NamedTuple):
    moves: tuple[str, ...]
    states: tuple[StateView, ...]
    words: tuple[str, ...]
    """Each move in words."""
    extras: tuple[str, ...]
    """For each state, the variables that a variant has added."""
    puzzle: Puzzle
    """With the look that its rules give it, which a stopped job could not otherwise pass on."""

    def lines(self, puzzle: Puzzle) -> list[str]:
        """One move a line, ending in its action term so that `check` can read it back."""
        texts = [puzzle.step_text(before, after) for before, after in pairwise(self.states)]
        digits = len(str(len(self.moves)))
        word_width, state_width = (
            max(map(len, column), default=0) for column in (self.words, texts)
        )
        lines = []
        rows = zip(self.moves, self.words, texts, self.extras[1:], strict=True)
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

    def short_line(self) -> str:
        """The moves in the family's notation. One that would not read back stays an action term."""
        shorts = list(map(self._short, self.moves, self.states))
        if None not in shorts:
            return self.puzzle.between_moves.join(filter(None, shorts))
        return " ".join(short or move for short, move in zip(shorts, self.moves, strict=True))

    def _short(self, move: str, before: StateView) -> str | None:
        short = self.puzzle.short_move(move, before)
        try:
            pieces = self.puzzle.split_moves(short or "")
            meanings = self.puzzle.read_move(pieces[0], before) if len(pieces) == 1 else []
        except InputError:
            return None
        return short if meanings[:1] == [move] else None


def picture(
    puzzle: Puzzle, walk: Walk | None, verdict: str, graph: StateGraph | None, ending: str
) -> bytes:
    from pysolve import pictures

    if walk is None:
        raise InputError("there are no states to draw")
    states: Sequence[StateView] = walk.states
    if ending == "html":
        return pictures.page(puzzle, states, walk.words, verdict, graph)
    return pictures.plan_picture(puzzle, states, walk.words, verdict, ending)
