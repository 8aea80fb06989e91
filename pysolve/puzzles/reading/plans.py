"""Plans as people have them: action terms, pysolve's or clingo's output, or a family's notation."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Literal, NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.terms import NESTING_CHANGE, STRING, TOGETHER, split_term
from pysolve.puzzles.reading.lines import is_ruling, without_comment
from pysolve.puzzles.reading.text import unify_line_endings

_OWN_OUTPUT = re.compile(r"^(Puzzle: |Solved in )", re.MULTILINE)
_OWN_MOVE = re.compile(r"^[ \t]*\d+\. .*  \[(.+)\]\s*$", re.MULTILINE)
_HEADING = re.compile(
    r"(?i)\A\s*(?:(?:best )?(?:solution|plan|moves|lurd)\b"
    r"(?:[^\n:]*:|(?<!lurd)[^\n(]*(?:\([0-9/]*\))?\n)"
    r"|\W*(?:from|source)\W+(?:to|target)\W*\n)"
)
_NO_COMMENT = r"#\S"
_VERDICT = re.compile(r"^\d+\. .*: Solved in [^.]*\.")
_SENTENCE = re.compile(r"[a-z][a-z_]+( [^\s()>]+| \([0-9,]+\),?)+")
"""What a move in words may look like: `fill jug 2 from the tap`."""
_ARGUMENT = r"(?:(?!from |to |into |onto )[a-z]+ (?=[0-9]))?(-?\w+)"
"""A name or a number, perhaps after a noun: `jug 2`."""
_ANSWER = re.compile(r"^Answer: .*\n((?:(?![A-Z]).*\n?)*)", re.MULTILINE)
_LONE_TERM = re.compile(r"^-?[a-z_(](?:\S*|.*\))$", re.MULTILINE)
_NUMBERING = re.compile(r"^[ \t]*\d+[.)]\s+(?=\S)", re.MULTILINE)
_NAME = re.compile(r"(?<![\w'])[a-z][\w']*(\s*\()?")
_BRACKET = re.compile(rf"{STRING}|[()]")
_MOST_NESTING = 100
_MOST_IDLE_STEPS = 1000


class Written(NamedTuple):
    text: str
    form: Literal["term", "notation", "words"]


def read_plan(
    text: str, actions: Collection[str], split_moves: Callable[[str], list[str]]
) -> list[Written]:
    """`split_moves` reads whatever is neither an action term nor an action's words."""
    text = _without_remarks(text)
    text = _from_json(text) if text.startswith(("{", "[")) else text
    if _OWN_MOVE.search(text) or _OWN_OUTPUT.search(text):
        return [Written(term, "term") for term in _OWN_MOVE.findall(text)]
    if _VERDICT.match(text):
        worded = re.split(r"[;\n]", _VERDICT.sub("", text))
        return [Written(move.strip(), "words") for move in worded if move.strip()]
    if answers := _ANSWER.findall(text + "\n"):
        text = answers[-1]  # When clingo optimises, the last is the best.
    if (heading := _HEADING.match(text)) and not _names_an_action(heading[0], actions):
        text = text[heading.end() :]
    if "\n" in text:
        text = _NUMBERING.sub("", text)
    if _is_in_notation(text, split_moves) and not _names_an_action(text, actions):
        return [Written(move, "notation") for move in split_moves(text)]
    if "occurs(" in text and (steps := _in_order_of_time(text)):
        return steps
    text = _with_terms_for_phrases(text, actions)
    parts = [part.strip() for part in re.split(r"[;\n]", text)]
    sentences = [_as_sentence(part, actions, split_moves) for part in parts]
    if not any(sentences):
        return _scan(text, actions, split_moves)
    moves = []
    for part, sentence in zip(parts, sentences, strict=True):
        moves += [Written(sentence, "words")] if sentence else _scan(part, actions, split_moves)
    return moves


def read_terms(text: str) -> list[list[str]]:
    """The terms of a plan that has nothing else. Those that a `+` joins are in one list."""
    text = _without_remarks(text)
    text = _from_json(text) if text.startswith(("{", "[")) else text
    if numbered := _OWN_MOVE.findall(text):
        text = " ".join(numbered)
    elif _OWN_OUTPUT.search(text):
        text = " ".join(_LONE_TERM.findall(text))
    elif answers := _ANSWER.findall(text + "\n"):
        text = answers[-1]
    steps: list[list[str]] = []
    is_joined = False
    for word in words_of(_NUMBERING.sub("", text)):
        if word != TOGETHER.strip():
            steps.append([*(steps.pop() if is_joined else ()), word.removesuffix(".")])
        is_joined = word == TOGETHER.strip() and bool(steps)
    return steps


def words_of(text: str) -> Iterator[str]:
    """Cut at the spaces, commas and semicolons that are outside all brackets and strings."""
    depth = begin = 0
    for mark in re.finditer(rf"{STRING}|[()]|[\s,;]+|\Z", text):
        depth += NESTING_CHANGE.get(mark[0], 0)
        if not mark[0] or (depth == 0 and mark[0][0] not in '"()'):
            if word := text[begin : mark.start()]:
                yield word
            begin = mark.end()


def _without_remarks(text: str) -> str:
    """Only whole lines go, since a string in a term may hold anything."""
    lines = unify_line_endings(text).split("\n")
    kept = (line if without_comment(line, _NO_COMMENT).strip() else "" for line in lines)
    return "\n".join("" if is_ruling(line) else line for line in kept).strip()


def _names_an_action(text: str, actions: Collection[str]) -> bool:
    return not {split_term(action)[0] for action in actions}.isdisjoint(re.findall(r"\w+", text))


def _from_json(text: str) -> str:
    """The moves of a list, of pysolve's `--json` or of clingo's `--outf=2`, one a line."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.startswith("{") and ":" in text:
            raise InputError(f"the plan looks like JSON, but cannot be read: {error}") from None
        return text
    match found:
        case {"Call": [*_, {"Witnesses": [*_, {"Value": moves}]}]} | {"moves": moves}:
            pass
        case {"Call": _}:
            raise InputError("clingo's output holds no answer, and so no plan")
        case _:
            moves = found
    if not isinstance(moves, list) or not all(isinstance(m, str | int | list) for m in moves):
        raise InputError('the plan is JSON, but neither a list of moves nor an object with "moves"')
    return "\n".join(map(str, moves))


def _in_order_of_time(text: str) -> list[Written]:
    """A step for each time of `occurs(Action,Time)`. A time with no action is an empty step."""
    steps: dict[int, list[str]] = {}
    for atom in _scan(text, (), lambda _: []):
        name, arguments = split_term(atom.text)
        if name == "occurs" and len(arguments) == 2:
            if not re.fullmatch(r"\s*[0-9]{1,9}\s*", arguments[1]):
                raise InputError(f"the time of {atom.text} is not a whole number")
            steps.setdefault(int(arguments[1]), []).append(arguments[0])
    times = range(min([1, *steps]), max(steps, default=0) + 1)
    if len(times) - len(steps) > _MOST_IDLE_STEPS:
        raise InputError(f"the plan has no action at more than {_MOST_IDLE_STEPS:,} of its times")
    return [Written(TOGETHER.join(dict.fromkeys(steps.get(t, ()))), "term") for t in times]


def _with_terms_for_phrases(text: str, actions: Collection[str]) -> str:
    """`fill 2` as `fill(2)`, and `pour from jug 1 into jug 3` as `pour(1,3)`."""
    shapes = {(verb, len(arguments)) for verb, arguments in map(split_term, actions) if arguments}
    verbs = {split_term(action)[0] for action in actions}
    # If other words follow, the number may be something else: `pour 2 from jug 1 into jug 3`.
    end = rf"(?![\w(]| ?-?>| (?!(?:{'|'.join(map(re.escape, verbs))})\b)[a-z])"
    for verb, count in sorted(shapes, reverse=True):
        arguments = "(?:, ?| ?-?> ?| (?:to |into |onto )?)".join([_ARGUMENT] * count)
        phrase = rf"(?i)\b{re.escape(verb).replace('_', '[_ ]')} (?:from )?{arguments}{end}"
        text = re.sub(phrase, partial(_term_for, verb, actions), text)
    return text


def _term_for(verb: str, actions: Collection[str], phrase: re.Match[str]) -> str:
    term = f"{verb}({','.join(phrase.groups())})"
    return term if term in actions else phrase[0]


def _as_sentence(
    part: str, actions: Collection[str], split_moves: Callable[[str], list[str]]
) -> str | None:
    """The part as pysolve would print it, if it is a move in words and not in a notation."""
    sentence = part[:1].lower() + part[1:].rstrip(".")
    if not _SENTENCE.fullmatch(sentence) or re.split("[ ,]", sentence)[0] in actions:
        return None
    return None if _is_in_notation(part, split_moves) else sentence


def _is_in_notation(text: str, split_moves: Callable[[str], list[str]]) -> bool:
    # A family without a notation takes any words for its moves, which proves nothing.
    return _is_read_by(split_moves, text) and not _is_read_by(split_moves, "any old words")


def _is_read_by(split_moves: Callable[[str], list[str]], text: str) -> bool:
    try:
        split_moves(text)
    except InputError:
        return False
    return True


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
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if not depth:
            return mark.end()
        if depth > _MOST_NESTING:
            raise InputError(f"a move of the plan is nested more than {_MOST_NESTING} deep")
    raise InputError(f"a bracket of the plan is never closed: {text[max(position - 12, 0) :][:40]}")
