"""Run-length encoding, in which a count repeats what follows it."""

import re

_RUN = re.compile(r"([0-9]{1,9})([^0-9()])")
_GROUP = re.compile(r"([0-9]{0,9})\(([^0-9()]*)\)")


def expand_runs(text: str, longest: int) -> str | None:
    """`3a2(bc)` as `aaabcbc`. None if a count or a bracket is left over, or it gets too long."""
    while True:
        for pattern in (_RUN, _GROUP):
            if runs := pattern.findall(text):
                break
        else:
            return None if re.search("[0-9()]", text) else text
        if len(pattern.sub("", text)) + sum(int(n or 1) * len(part) for n, part in runs) > longest:
            return None
        text = pattern.sub(lambda run: run[2] * int(run[1] or 1), text)
