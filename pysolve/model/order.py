"""What is asked of `generate`."""

from typing import NamedTuple

from pysolve.model.words import counted


class Order(NamedTuple):
    number: int = 1
    shortest: int = 1
    longest: int | None = None
    """With `shortest`, the range for the length of a shortest plan."""
    hardest: bool = False
    unique: bool = False
    seed: int = 0

    def misses_by(self, length: int) -> int:
        """How many moves a length lies outside the range."""
        too_long = 0 if self.longest is None else length - self.longest
        return max(self.shortest - length, too_long, 0)

    def in_words(self) -> str:
        """What follows the word `puzzles`."""
        span = "" if self.shortest == 1 else f" of at least {counted(self.shortest, 'move')}"
        if self.longest == self.shortest:
            span = f" of {counted(self.shortest, 'move')}"
        elif self.longest is not None:
            span = f" of {self.shortest:,} to {self.longest:,} moves"
        return f"{span} with one shortest plan" if self.unique else span
