"""The options of a run, as one value that goes unchanged from the caller to the searches."""

from typing import Literal, NamedTuple

ENGINES = ("plain", "asp", "auto")
TIME_LIMIT = 120.0

Stop = Literal["steps", "time", "memory", "interrupt", "kernel"]

_LONGEST_WHOLE_REPLAY = 200


class Settings(NamedTuple):
    # Which rules are loaded.
    variants: tuple[str, ...] = ()
    rules: str | None = None
    """A file in place of the family's encoding."""
    constants: tuple[tuple[str, str], ...] = ()
    allow_scripts: bool = False
    horizon: str | None = None
    """The constant or the fact that is the horizon, in a program without steps."""

    # What is asked.
    all_plans: bool = False
    count_plans: bool = False
    cheapest: bool = False
    any_plan: bool = False
    trace: bool = False

    # The limits.
    max_steps: int | None = None
    time_limit: float = TIME_LIMIT
    """In seconds; 0 means none."""
    memory_mb: float = float("inf")
    has_default_memory: bool = False
    """If so, `memory_mb` is this machine's allowance, which processes that run at once divide."""
    cores: int = 1

    # How the work is done.
    engine: str = "auto"
    starts_small: bool = True
    """Whether the short searches go first, which need no tables or circuit to be built."""
    replays_whole_plans: bool = True
    """Whether a plan is put to one answer set. If not, clingo derives each step alone."""
    inspected_states: int = 100
    """How many of the first states are examined for slips in the rules."""
    repeats_warnings: bool = False
    """If so, nothing is kept from earlier jobs, and so their warnings are raised again."""

    @property
    def enumerates(self) -> bool:
        return self.all_plans or self.count_plans

    def replays_whole(self, length: int) -> bool:
        return self.replays_whole_plans and length <= _LONGEST_WHOLE_REPLAY

    def allows(self, length: float) -> bool:
        return self.max_steps is None or length <= self.max_steps

    def for_many_puzzles(self) -> "Settings":
        """They share their tables and circuits, and the slips in their rules."""
        return self._replace(starts_small=False, replays_whole_plans=False, inspected_states=10)

    def with_variant(self, variant: str) -> "Settings":
        return self._replace(variants=(*self.variants, variant))
