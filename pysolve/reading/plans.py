"""Plans as people have them: action terms, pysolve's or clingo's output, or a family's notation."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.terms import STRING, TOGETHER, split_term

_OWN_OUTPUT = re.compile(r"^(Puzzle: |Solved in )", re.MULTILINE)
_OWN_MOVE = re.compile(r"^\s*\d+\. .*  \[(.+)\]\s*$", re.MULTILINE)
_FENCE_OR_COMMENT = re.compile(r"^\s*(```|//|%|# ).*", re.MULTILINE)
_VERDICT = re.compile(r"^\d+\. .*: Solved in [^.]*\.")
_SENTENCE = re.compile(r"(?!left|right|up|down)[a-z]{3,}( [\w.,/]+){2,}")
"""A move in the words of a batch's output, which must not be taken for a list of directions."""
_NUMBERING = re.compile(r"^\s*\d+[.)]\s+(?=\S)", re.MULTILINE)
_NAME = re.compile(r"(?<![\w'])[a-z][\w']*(\s*\()?")
_BRACKET = re.compile(rf"{STRING}|[()]")
_MOST_NESTING = 100


class Written(NamedTuple):
    text: str
    form: Literal["term", "notation", "words"]


def read_plan(
    text: str, actions: Collection[str], split_moves: Callable[[str], list[str]]
) -> list[Written]:
    """`split_moves` reads whatever lies between the action terms."""
    text = _FENCE_OR_COMMENT.sub("", text).strip()
    if (listed := _from_json(text)) is not None:
        return [move for item in listed for move in read_plan(item, actions, split_moves)]
    if _OWN_MOVE.search(text) or _OWN_OUTPUT.search(text):
        return [Written(term, "term") for term in _OWN_MOVE.findall(text)]
    sentences = [part.strip() for part in re.split(r"[;\n]", _VERDICT.sub("", text))]
    verbs = {split_term(action)[0] for action in actions}.difference(actions)
    is_worded = _SENTENCE.fullmatch(sentences[0]) and (";" in text or text.split()[0] in verbs)
    if is_worded or _VERDICT.match(text):
        return [Written(sentence, "words") for sentence in sentences if sentence]
    if "\n" in text:
        text = _NUMBERING.sub("", text)
    if "occurs(" in text:
        terms = (split_term(move.text) for move in _scan(text, (), lambda _: []))
        timed = {t[1].strip(): t[0] for name, t in terms if name == "occurs" and len(t) == 2}
        if all(map(str.isdecimal, timed)):
            return [Written(timed[time], "term") for time in sorted(timed, key=int)]
    return _scan(text, actions, split_moves)


def _from_json(text: str) -> list[str] | None:
    if not text.startswith(("{", "[")):
        return None
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.startswith("{"):
            raise InputError(f"the plan looks like JSON, but cannot be read: {error}") from None
        return None
    moves = found.get("moves") if isinstance(found, dict) else found
    if not isinstance(moves, list) or not all(isinstance(move, str | int) for move in moves):
        raise InputError('the plan is JSON, but neither a list of moves nor an object with "moves"')
    return [str(move) for move in moves]


def _scan(
    text: str, actions: Collection[str], split_moves: Callable[[str], list[str]]
) -> list[Written]:
    def between(gap: str) -> Iterator[Written]:
        if re.search(r"\w", gap):
            yield from (Written(move, "notation") for move in split_moves(gap.strip(" \n\t,;.[]")))

    moves: list[Written] = []
    done = position = 0
    while name := _NAME.search(text, position):
        position = _closing(text, name.end()) if name[1] else name.end()
        if name[1] or name[0] in actions:
            gap, term = text[done : name.start()], text[name.start() : position]
            if moves and gap.strip() == TOGETHER.strip():
                term = moves.pop().text + TOGETHER + term
            moves += [*between(gap), Written(term, "term")]
            done = position
    return [*moves, *between(text[done:])]


def _closing(text: str, position: int) -> int:
    depth = 1
    for mark in _BRACKET.finditer(text, position):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if not depth:
            return mark.end()
        if depth > _MOST_NESTING:
            raise InputError(f"a move of the plan is nested more than {_MOST_NESTING} deep")
    raise InputError(f"a bracket of the plan is never closed: {text[max(position - 12, 0) :][:40]}")
