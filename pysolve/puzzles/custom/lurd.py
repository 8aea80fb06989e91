"""LURD notation: a letter for each step left, up, right or down, and a capital for a push."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from pysolve.model.errors import InputError
from pysolve.model.puzzle import StateView
from pysolve.model.terms import from_term, split_term
from pysolve.puzzles.custom.drawing import RulesDrawing
from pysolve.puzzles.reading.moves import ARROWS, BETWEEN, BY_LETTER, DIRECTIONS
from pysolve.puzzles.reading.run_lengths import expand_runs
from pysolve.puzzles.reading.sources import plain, quote

_PUSHES = "lurd_pushes"
"""`lurd_pushes(box).` says that a move which shifts a `box` is a push."""
_COMPASS = {"west": "left", "north": "up", "east": "right", "south": "down"}
_SPELLINGS = {word: word for word in DIRECTIONS} | BY_LETTER | _COMPASS
_SPELLINGS |= {word[0]: direction for word, direction in _COMPASS.items()}
_WORD = rf"\b(?:{'|'.join([*DIRECTIONS, *_COMPASS])})\b"
_MOST_STEPS = 100_000


@dataclass(frozen=True)
class RulesNotation(RulesDrawing):
    """The rules say whether the notation applies, through their actions and `lurd_pushes/1`."""

    look_predicates = tuple(dict.fromkeys([*RulesDrawing.look_predicates, (_PUSHES, 1)]))
    between_moves = ""

    _steps: tuple[tuple[str, str], ...] = field(default=(), repr=False, compare=False)
    """Each action that is a step, with its direction. Empty unless all four directions occur."""
    _pushed: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def with_look(
        self, atoms: Sequence[str], goal_rules: Sequence[str], warn: Callable[[str], None]
    ) -> Self:
        looks = [atom for atom in atoms if not atom.startswith(f"{_PUSHES}(")]
        steps = _steps_among(_arguments_of("action", atoms))
        shown = super().with_look(looks, goal_rules, warn)
        return shown.replaced(_steps=steps, _pushed=_arguments_of(_PUSHES, atoms))

    @property
    def notation(self) -> str:
        key = "Each letter is a step: left, up, right or down. A capital is a push."
        return key if self._steps and self._pushed else ""

    def split_moves(self, text: str) -> list[str]:
        return _split_lurd(text) if self._steps else super().split_moves(text)

    def read_move(self, move: str, state: StateView) -> list[str]:
        if not self._steps:
            return super().read_move(move, state)
        return [action for action, way in self._steps if way == BY_LETTER[move.lower()]]

    def short_move(self, action: str, before: StateView, after: StateView) -> str | None:
        way = dict(self._steps).get(action)
        if not (way and self._pushed):
            return None
        return way[0].upper() if self._is_push(before, after) else way[0]

    def count_pushes(self, states: Sequence[StateView]) -> int | None:
        return sum(map(self._is_push, states, states[1:])) if self._pushed else None

    def _is_push(self, before: StateView, after: StateView) -> bool:
        """The thing may be a value or a variable, and `box` stands for `box(1)` too."""
        changed = (term for pair in set(before) ^ set(after) for term in pair)
        return any(term in self._pushed or split_term(term)[0] in self._pushed for term in changed)


def _arguments_of(predicate: str, atoms: Iterable[str]) -> tuple[str, ...]:
    return tuple(terms[0] for name, terms in map(split_term, atoms) if name == predicate)


def _steps_among(actions: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """A step is a direction, bare or as the only argument: `up`, `go(up)`, `move(north)`."""
    steps = []
    for action in sorted(actions):
        name, arguments = split_term(action)
        word = str(from_term(arguments[0] if arguments else name)).lower()
        if len(arguments) <= 1 and word in _SPELLINGS:
            steps.append((action, _SPELLINGS[word]))
    return tuple(steps) if {way for _, way in steps} == set(DIRECTIONS) else ()


def _split_lurd(text: str) -> list[str]:
    """`u2R`, `2(lu)` and `up right` as one letter a move."""
    written = re.sub(_WORD, lambda word: _SPELLINGS[word[0].lower()][0], plain(text), flags=re.I)
    # In `R2 U2` the counts follow their letters, and must not be given to the next.
    is_count_last = re.search(r"[^\W\d][0-9]+(?:[ ,;]+\S|\W*\Z)", written)
    letters = None if is_count_last else expand_runs(re.sub(BETWEEN, "", written), _MOST_STEPS)
    if letters is None or letters.strip(f"lurdLURD{ARROWS}"):
        raise InputError(
            f"cannot read the moves {quote(text.strip())}: write the letters l, u, r and d, "
            "with any count before its letter, as in u2R; or action terms"
        )
    return list(letters)
