"""What the options say about the boards to be read: the blank, the shape and the tiles."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.puzzles.slide.tiles import ANY_TILE, canonical, is_blank, is_complete

Size = tuple[int, int]


class Expected(NamedTuple):
    blank: str | None = None
    size: Size | None = None
    tiles: Counter[str] | None = None
    """Those of the goal board, by `key`; None for the usual 1, 2, 3 and so on."""
    words: frozenset[str] = frozenset()
    """The tiles that would otherwise be taken for a title or a name, in lower case."""

    @property
    def cell_count(self) -> int | None:
        """The cells of one board, if known."""
        if self.size:
            return self.size[0] * self.size[1]
        return self.tiles.total() if self.tiles else None

    @property
    def marks(self) -> str:
        """A pattern for a blank such as `#`, which then begins no comment."""
        return re.escape(self.blank) if self.blank in ("#", "%") else ""

    def key(self, cell: str) -> str:
        """The same for every spelling of a tile, and empty for a blank."""
        token = canonical(cell)
        return "" if is_blank(token, self.blank) else token.casefold()

    def allowance(self, key: str) -> int:
        """How often one board may hold a tile."""
        return 1 if self.tiles is None else self.tiles[key] or self.tiles[ANY_TILE]

    def fits(self, cells: Sequence[str]) -> bool:
        """Whether these are the tiles of exactly one board."""
        if len(cells) != (self.cell_count or len(cells)) or len(cells) < 2:
            return False
        if self.tiles is None:
            return is_complete([canonical(cell) for cell in cells], self.blank)
        return set(self.tiles - Counter(map(self.key, cells))) <= {ANY_TILE}

    def is_word(self, token: str) -> bool:
        """Whether a token is prose, and neither a tile nor tiles run together."""
        lower = token.casefold()
        if len(token) < 2 or token.isdecimal():
            return False
        if lower in self.words or lower == (self.blank or "").casefold():
            return False
        if not re.search(r"[^0-9_.x*]", canonical(token).lower().removeprefix("-")):
            return False
        if self.tiles and not self.words:
            hidden = self.tiles[ANY_TILE] and token.isupper()
            if hidden or all(self.tiles[self.key(mark)] for mark in token):
                return False
        return not (len(token) >= 4 and self.fits(token))
