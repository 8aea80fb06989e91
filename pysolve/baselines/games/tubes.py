"""Water sort. A state has one byte for each unit, with the tubes in sorted order.

Sorting makes one state of all positions that differ only in the order of their tubes.
"""

from collections.abc import Iterator, Sequence

from pysolve.puzzles.tubes.puzzle import Tubes

_AIR = b"\0"


class TubesRules:
    def __init__(self, puzzle: Tubes, variants: frozenset[str]) -> None:
        colours = sorted({colour for tube in puzzle.tubes for colour in tube})
        self._tubes = [bytes(colours.index(unit) + 1 for unit in tube) for tube in puzzle.tubes]
        self._height = puzzle.height
        self._most_poured = 1 if "balls" in variants else puzzle.height
        self._whole_run = "whole-run" in variants
        self.start = self._pack(self._tubes)

    def is_goal(self, state: int) -> bool:
        return all(tube == tube[:1] * self._height for tube in self._unpack(state))

    def successors(self, state: int) -> list[int]:
        return [self._pack(after) for _, _, after in self._pours(self._unpack(state))]

    def actions(self, path: Sequence[int]) -> list[str]:
        """States have forgotten the tubes' numbers, so the path is replayed on the real tubes."""
        tubes, actions = self._tubes, []
        for state in path[1:]:
            matching = (pour for pour in self._pours(tubes) if self._pack(pour[2]) == state)
            source, target, tubes = next(matching)
            actions.append(f"pour({source + 1},{target + 1})")
        return actions

    def _pours(self, tubes: list[bytes]) -> Iterator[tuple[int, int, list[bytes]]]:
        """Each legal pour's source and target, and the tubes after it."""
        with_room = [(index, tube) for index, tube in enumerate(tubes) if len(tube) < self._height]
        for source, giver in enumerate(tubes):
            colour = giver[-1:]
            run = len(giver) - len(giver.rstrip(colour))
            for target, taker in with_room:
                if not giver or target == source or taker[-1:] not in (b"", colour):
                    continue
                room = self._height - len(taker)
                if self._whole_run and run > room:
                    continue
                amount = min(run, room, self._most_poured)
                after = list(tubes)
                after[source], after[target] = giver[:-amount], taker + colour * amount
                yield source, target, after

    def _pack(self, tubes: list[bytes]) -> int:
        return int.from_bytes(b"".join(tube.ljust(self._height, _AIR) for tube in sorted(tubes)))

    def _unpack(self, state: int) -> list[bytes]:
        height = self._height
        units = state.to_bytes(height * len(self._tubes))
        return [
            units[first : first + height].rstrip(_AIR) for first in range(0, len(units), height)
        ]
