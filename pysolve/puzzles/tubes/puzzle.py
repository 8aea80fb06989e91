"""Water sort: tubes of coloured layers, to be sorted by pouring."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Alternative, StateView
from pysolve.model.reading import FLAG, Option
from pysolve.model.terms import split_term
from pysolve.model.words import counted
from pysolve.puzzles.reading.limits import MAX_JUGS
from pysolve.puzzles.reading.moves import split_pours
from pysolve.puzzles.reading.sources import Source, only_puzzle, read_puzzles
from pysolve.puzzles.tubes.contents import AIR, Tube, fill_tubes
from pysolve.puzzles.tubes.drawing import TubesDrawing
from pysolve.puzzles.tubes.units import as_height, as_units


@dataclass(frozen=True, init=False)
class Tubes(TubesDrawing):
    """Tubes, each bottom first: `Tubes(["ABAB", "BABA", ""])`, or lists of colour words.

    The height is that of the fullest tube, unless it is given.
    States are tuples of tubes, and a tube is a tuple of its colours, bottom first.
    """

    family: ClassVar[str] = "tubes"
    argument: ClassVar[str] = (
        "water sort: tubes bottom first, such as ABAB/BABA/. with . empty; a file of levels, or -"
    )
    options: ClassVar[tuple[Option, ...]] = (
        Option("height", "N", "the units that a tube holds (default: the fullest tube)"),
        Option("top-first", FLAG, "each tube is written from its top down"),
    )
    example: ClassVar[str] = "ABAB/BABA/."
    ignores_order: ClassVar[bool] = True
    state_noun: ClassVar[str] = "position"
    notation = "1>3 pours the first tube from the left into the third."

    def __init__(
        self,
        tubes: Iterable[object],
        height: int | None = None,
        top_first: bool = False,
        *,
        name: str | None = None,
    ) -> None:
        filled, size = fill_tubes(as_units(tubes), as_height(height), top_first)
        super().__init__(filled, size, name=name)

    @classmethod
    def parse(cls, text: str, height: int | None = None, top_first: bool = False) -> Self:
        """One level from text, as on the command line: `Tubes.parse("ABAB/BABA/.")`."""
        from pysolve.puzzles.tubes.reader import TubeReader

        return only_puzzle(TubeReader(cls, height, top_first).read(Source(text)))

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        from pysolve.puzzles.tubes.reader import TubeReader

        reader = TubeReader(cls, options.get("height"), "top-first" in options)
        return read_puzzles(arguments, reader.read)

    def with_one_more_tube(self) -> "Tubes":
        """The same level, with an empty tube added at the end."""
        return Tubes([*self.tubes, ()], self.height, name=self.name)

    def alternative(self) -> Alternative | None:
        if len(self.tubes) == MAX_JUGS:
            return None
        return Alternative(
            self.with_one_more_tube(),
            if_solved="With one more empty tube, it can be solved.",
            if_unsolvable="One more empty tube would not be enough.",
            is_worth_a_search=True,
        )

    def restarted(self, state: StateView) -> "Tubes":
        return Tubes(state, self.height)

    def record(self) -> dict[str, Any]:
        return {"tubes": [*map(list, self.tubes)], "height": self.height}

    def line(self) -> str:
        return self.state_line(self.tubes)

    def short_move(self, action: str, before: StateView, after: StateView) -> str | None:
        verb, tubes = split_term(action)
        return ">".join(tubes) if verb == "pour" else None

    def title(self) -> str:
        tubes, colours = counted(len(self.tubes), "tube"), counted(len(self._colours), "colour")
        return f"{colours} in {tubes} of height {self.height}"

    def goal_text(self) -> str:
        return "each tube empty, or full of one colour"

    def state_line(self, state: StateView) -> str:
        tubes = list(state)
        if max(map(len, tubes)) < self.height:  # Written air keeps the height, when read back.
            tubes = [(*tube, *[AIR] * (self.height - len(tube))) for tube in tubes]
        return "/".join(map(self._tube_text, tubes))

    def step_text(self, before: StateView, after: StateView) -> str:
        if not self._has_words:
            return "/".join(map(self._tube_text, after))
        changed = (index for index, tube in enumerate(after) if tube != before[index])
        return "  ".join(f"{index + 1}: {self._tube_text(after[index])}" for index in changed)

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        verb, ends = split_term(action)
        numbers = {str(index + 1): index for index in range(len(self.tubes))}
        if verb != "pour" or len(ends) != 2 or not set(ends) <= numbers.keys():
            return super().move_in_words(action, before, after)
        source = numbers[ends[0]]
        poured = before[source][len(after[source]) :]
        what = f"{len(poured)} of {poured[0]} from " if len(set(poured)) == 1 else ""
        return f"pour {what}tube {ends[0]} into tube {ends[1]}"

    def split_moves(self, text: str) -> list[str]:
        return split_pours(text)

    def read_move(self, move: str, state: StateView) -> list[str]:
        return [f"pour({move.replace('>', ',')})"]

    @cached_property
    def _has_words(self) -> bool:
        return any(len(colour) > 1 for colour in self._colours)

    def _tube_text(self, tube: Tube) -> str:
        return ("," if self._has_words else "").join(tube) or "."
