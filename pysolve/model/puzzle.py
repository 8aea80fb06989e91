"""What a family provides: it reads, states and shows a puzzle, but knows none of its rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.gesture import Gesture, Spot
from pysolve.model.scene import Scene
from pysolve.model.terms import term_in_words

StateView = Any
"""A state as users see it: hashable nested tuples, in a form that the family chooses."""

Values = Mapping[str, str]
"""A state as the rules see it: the value term of each variable term of `holds/3`."""


NO_GOAL_NEEDED = "no goal needed"
"""Among the options of `Puzzle.read` when the verb can do without a goal."""

FLAG = ""
"""The `metavar` of an option that takes no value. It is among the options only if it is given."""


class Option(NamedTuple):
    """A command-line option of one family, such as `--goal`."""

    name: str
    metavar: str
    help: str


class Alternative(NamedTuple):
    """A puzzle to try when one is unsolvable, with what to say of each outcome."""

    puzzle: "Puzzle"
    if_solved: str
    if_unsolvable: str | None = None
    if_open: str | None = None
    is_worth_a_search: bool = False
    """If not, it gets only a glance."""


class Leg(NamedTuple):
    """One stretch of a move that may have several, in the terms of the rules."""

    source: str
    direction: str
    target: str


class Route(NamedTuple):
    """The way that a move went."""

    words: str
    short: str | None
    """In the notation that `read_move` takes."""
    gesture: Gesture


@dataclass(frozen=True)
class Puzzle(ABC):
    """One instance of a family. Subclasses validate themselves and raise `InputError`."""

    family: ClassVar[str]
    """The name on the command line, and of the family's encoding."""
    argument: ClassVar[str]
    """Help for the positional argument."""
    options: ClassVar[tuple[Option, ...]] = ()
    example: ClassVar[str]
    """The arguments of a command that solves one."""
    state_noun: ClassVar[str] = "state"
    ignores_order: ClassVar[bool] = False
    """Whether `explore` counts all orders of any like objects once, as it does for pieces."""
    look_predicates: ClassVar[tuple[tuple[str, int], ...]] = ()
    """The names and arities of the atoms that `with_look` wants."""
    start_predicate: ClassVar[str] = "init"
    """That of the facts which state the start of a `restarted` puzzle."""
    notation: ClassVar[str] = ""
    """How to read a `short_move`, for a person."""
    between_moves: ClassVar[str] = " "
    legs_query: ClassVar[str] = ""
    """A `#show` of the tuples (source, direction, target, t) that `route` wants."""
    leg_predicates: ClassVar[tuple[tuple[str, int], ...]] = ()
    """The names and arities of the atoms that it reads."""
    leg_rules: ClassVar[tuple[str, ...]] = ()
    """The rules, as clingo prints them, under which `route` knows how legs join."""

    name: str | None = field(default=None, kw_only=True, compare=False)
    """What a file of many puzzles calls this one."""

    place: str | None = field(default=None, init=False, repr=False, compare=False)
    """Its `file:line`, where the reader notes it."""

    notes: tuple[str, ...] = field(default=(), init=False, repr=False, compare=False)
    """What the reader chose where the text could also mean something else."""

    @classmethod
    @abstractmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator["Puzzle | InputError"]:
        """The puzzles that a command line names, lazily and in order.

        A bad line among many is yielded as its error. Any other bad input raises.
        """

    @abstractmethod
    def facts(self) -> str:
        """The instance in ASP."""

    @abstractmethod
    def decode(self, values: Values) -> StateView:
        """The user's view of a state. Edited rules may drop, add or invent values."""

    @abstractmethod
    def title(self) -> str:
        """One line on the equipment, such as `3 jugs of 10, 5 and 6`."""

    @abstractmethod
    def goal_text(self) -> str | None:
        """The goal for a person, on several lines if it is a board; None if there is none."""

    @abstractmethod
    def state_text(self, state: StateView) -> str:
        """A state for a person, on several lines if it is a board."""

    @abstractmethod
    def state_line(self, state: StateView) -> str:
        """A state on one line, as the command line takes it."""

    @abstractmethod
    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        """A drawing of a state, with what changed since `previous` picked out."""

    @abstractmethod
    def owns(self, variable: str) -> bool:
        """Whether `decode` shows this variable. Those that a variant adds are listed beside it."""

    @abstractmethod
    def restarted(self, state: StateView) -> "Puzzle":
        """The same equipment and goal, from another start."""

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """The puzzle as a JSON object that `read` takes."""

    def aimed_at(self, state: StateView) -> "Puzzle | None":
        """The same start, with a state as its goal; None in a family that takes no goal."""
        return None

    def line(self) -> str | None:
        """The puzzle as a line of a file, in a family that has such lines."""
        return None

    def leaves_start_to_rules(self) -> bool:
        """Whether no start was given, so that the loaded variants decide it."""
        return False

    def overrides_start(self) -> bool:
        """Whether its facts give a start in place of the one that its rules state."""
        return False

    def short_move(self, action: str, before: StateView) -> str | None:
        """An action in the notation that `read_move` takes, if it has one."""
        return None

    def with_look(
        self, atoms: Sequence[str], goal_rules: Sequence[str], warn: Callable[[str], None]
    ) -> "Puzzle":
        """The same puzzle, shown as the facts of `base` say, in a family whose rules say that.

        `goal_rules` are the captions of the rules that ask for more at the end than `goal/2`.
        """
        return self

    def goal_line(self) -> str:
        """The goal on one line; empty if there is none."""
        return " / ".join(" ".join(row.split()) for row in (self.goal_text() or "").splitlines())

    def state_json(self, state: StateView) -> object:
        """A state in types that JSON can hold."""
        return state

    def step_text(self, before: StateView, after: StateView) -> str:
        """What a plan shows after a move: the new state, or only what changed."""
        return self.state_text(after)

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        return term_in_words(action)

    def needs_route(self, action: str, before: StateView) -> bool:
        """Whether this move has a way, which only the rules can tell."""
        return False

    def route(self, action: str, before: StateView, legs: Sequence[Leg]) -> Route | None:
        """The way of a move that `needs_route`, among the legs that the rules allowed it."""
        return None

    def goal_scene(self) -> Scene:
        """Marks that show the goal, to be laid over any `scene`."""
        return Scene(0, 0, (), ())

    def spots(self, state: StateView) -> list[Spot]:
        """The parts of a `scene` that can be touched."""
        return []

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        """How to ask for an action, legal or not, among the `spots`. `after` may be unknown."""
        return None

    def value_in_words(self, value: str) -> str:
        """A value term as a proof names it, such as `tile 5` or `the blank`."""
        return term_in_words(value)

    def summarise_values(self, values: Sequence[tuple[str, str]]) -> str | None:
        """A remark on the (variable, value) terms of all reachable states, if one is of use."""
        return None

    def measures(self, state: StateView) -> tuple[Any, ...]:
        """The amounts that count as measured in a state, in a family that measures."""
        return ()

    def scale_note(self) -> str | None:
        """A warning for the authors of rules, if these see other numbers than the user typed."""
        return None

    def rule_files(self) -> tuple[str, ...]:
        """The puzzle's own rules, in a family that ships none."""
        return ()

    def split_moves(self, text: str) -> list[str]:
        """Cut a plan in the family's own notations into one piece of text a move."""
        return text.replace(",", " ").split()

    def read_move(self, move: str, state: StateView) -> list[str]:
        """The action terms that one move from `split_moves` may mean in this state, best first.

        The rules decide which is legal. Empty if it can mean none here, like a step off the board.
        """
        return [move]

    def implied_variants(self) -> tuple[str, ...]:
        """Variants that the form of the input asks for."""
        return ()

    def under(self, variants: Collection[str]) -> "Puzzle":
        """This puzzle as it is meant under the named variants, which may bring a usual goal."""
        return self

    def goal_advice(self) -> str:
        """What to tell someone who asks to solve this puzzle, if it has no goal."""
        return "give one with --goal"

    def alternative(self) -> Alternative | None:
        """A similar puzzle that the user may have meant, or may settle for."""
        return None
