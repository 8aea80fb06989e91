"""The rule files as one run of lines, with the way back to each place, caption and wording."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from pysolve.model.job import RuleFile
from pysolve.model.terms import split_term, term_in_words
from pysolve.rules.asp.syntax import Statement

PLACE = re.compile(r"<(?:block|string)>:(\d+):[\d:-]+: (?:(?:error|info|note|warning): )?")
"""How clingo's messages begin."""
_WORDING = re.compile(r"^%!\s*(\w+(?:\(.*?\))?)\s*:\s*(.+)$", re.MULTILINE)


class Listing:
    def __init__(self) -> None:
        self.sources: list[RuleFile] = []
        self._first_lines: list[int] = []
        self._lines: list[bytes] = []

    def _list(self, source: RuleFile) -> tuple[str, int]:
        """Add a file. Returns its text under a heading, and the line at which that begins."""
        text, first_line = f"#program {source.part}.\n{source.text}".rstrip(), len(self._lines) + 1
        self.sources.append(source)
        self._first_lines.append(first_line + 1)
        self._lines += text.encode().split(b"\n")
        return text, first_line

    def locate(self, line: int) -> tuple[RuleFile, int]:
        line = min(line, len(self._lines))
        index = max(bisect_right(self._first_lines, line) - 1, 0)
        return self.sources[index], max(line - self._first_lines[index] + 1, 1)

    def place(self, where: Statement | int) -> str:
        source, line = self.locate(where if isinstance(where, int) else where.begin[0])
        return f"{source.name}:{line}"

    def places(self, suspects: Iterable[Statement]) -> str:
        """For a fault that is in one of several statements."""
        return " or ".join(dict.fromkeys(map(self.place, suspects)))

    def as_written(self, statement: Statement) -> str:
        """The whole lines that it stands on."""
        return b"\n".join(self._lines[statement.begin[0] - 1 : statement.end[0]]).decode()

    @property
    def is_edited(self) -> bool:
        return not all(source.shipped for source in self.sources)

    def own_text(self, statement: Statement) -> str:
        """As it is written, but on one line, and without its comments and neighbours."""
        lines = self._lines[statement.begin[0] - 1 : statement.end[0]]
        lines[-1] = lines[-1][: statement.end[1] - 1]
        text = b"\n".join(lines)[statement.begin[1] - 1 :].decode()
        return statement.text if "%" in text else re.sub(r"\s*\n\s*| +(?=:-)", " ", text)

    def is_shipped(self, statement: Statement) -> bool:
        return self.locate(statement.begin[0])[0].shipped

    def caption(self, statement: Statement) -> str:
        """The comment above a statement's group of rules, or else the statement as written."""
        source, line = self.locate(statement.begin[0])
        lines = [text.strip() for text in source.text.split("\n")]
        beside = re.search(
            r"\.\s*%\s+(.+)$", lines[line - 1 + statement.end[0] - statement.begin[0]]
        )
        if beside:
            return beside[1]
        comment: list[str] = []
        for text in reversed(lines[: line - 1]):
            if text.startswith("%"):
                comment.insert(0, text.strip("%* "))
            elif comment or not text or text.startswith("#program"):
                break
        return " ".join(comment).strip() or f"`{statement.origin.text.removeprefix('#false ')}`"

    def wording(self, action: str) -> str | None:
        """An action in the words of a `%! row(Who): row Who across` comment, if one matches."""
        if not self._wordings:
            return None
        name, values = split_term(action)
        for (head, variables), words in self._wordings:
            if head == name and len(variables) == len(values):
                meaning = dict(zip(variables, map(term_in_words, values), strict=True))
                return "".join(meaning.get(word, word) for word in re.split(r"(\w+)", words))
        return None

    @cached_property
    def _wordings(self) -> list[tuple[tuple[str, list[str]], str]]:
        found = (pair for source in self.sources for pair in _WORDING.findall(source.text))
        return [(split_term(term.replace(" ", "")), words.strip()) for term, words in found][::-1]

    def _translate(self, message: str) -> str:
        placed = PLACE.sub(lambda found: f"{self.place(int(found[1]))}: ", message)
        return " ".join(placed.replace("#Inc0", "t").split())
