"""Pouring puzzles written one a line."""

import re
from collections.abc import Iterator

from pysolve.model.errors import InputError
from pysolve.reading.sources import Source, quote

_ROLES = {
    "capacities": "capacities|capacity|jugs?|bottles?|sizes?",
    "start": "start|initial|from",
    "goal": "goal|target",
    "name": "name|id",
}
_KEYWORD = "|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items())


def read_jug_lines(source: Source) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    """For each puzzle, its line and the text of its `capacities`, `start`, `goal` and `name`."""
    if source.file is None and not re.search(r"[\n:=]|--", source.text):
        yield 1, {"capacities": source.text}
        return
    for number, line in source.lines():
        if line := re.split(r"(?:^|\s)(?:#|%|//)", line, maxsplit=1)[0].strip():
            parts = re.split(r"\s--(start|goal)[ =]", line)
            yield number, {"capacities": parts[0], **dict(zip(parts[1::2], parts[2::2]))}
