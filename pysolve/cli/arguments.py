"""The command line: `pysolve [VERB] PUZZLE [options]`."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from pysolve.model.errors import InputError
from pysolve.model.reading import FLAG
from pysolve.model.settings import ENGINES
from pysolve.puzzles import FAMILIES, family

PUZZLE_VERBS = {
    "solve": "a shortest plan, a proof that there is none, or how far it got (the default)",
    "check": "whether a --plan is legal and reaches the goal, and if not, why",
    "explore": "the states that can be reached from the start; needs no goal",
    "generate": "puzzles with these rules and this goal, of a given --length or the --hardest",
    "compare": "the ASP engines beside other solvers, or the rules --against a variant",
    "profile": "which rules make the ground program large, and how it grows with the horizon",
    "diff": "whether the rules play the same game as the shipped ones, or as a --reference",
    "serve": "a workbench in the browser: edit the rules, play, and see the verdict change",
}
OTHER_VERBS = {
    "encodings": "the families and their variants; --copy DIR writes them out for editing",
    "cache": "the stored distance tables and compiled kernels; --clear removes them",
}
_EXAMPLES = """\
examples:
  pysolve pour 10,5,6 --start 10,1,0 --goal 8,_,_
  pysolve pour 3,5 --goal 4 --with tap
  pysolve slide '2 1 5 9/3 7 4 6' --blank 9 --goal first
  pysolve slide '8 6 7/2 5 4/3 0 1' --with diagonal --json
  pysolve check pour 8,5,3 --goal 4 --plan '1>2 2>3 3>1 2>3 1>2 2>3'
  pysolve explore slide '1 2 3/4 5 0'
  pysolve generate slide '1 2 3/4 5 6/7 8 0' --length 12..14 --number 5
  pysolve compare slide '4 1 3/7 2 6/0 5 8'
  pysolve diff slide '1 2 3/4 0 5/7 8 6' --with wrap
  pysolve serve

`pysolve [VERB] PUZZLE --help` lists the options.
exit status: 0 done, 2 bad input, 3 unsolvable, a failed plan or different rules,
4 stopped at a limit, 130 interrupted, 1 a fault in the program
"""


class _SingleValue(argparse.Action):
    """Left to itself, argparse would keep the last of two values, and ignore the first."""

    given: object = None

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        value: Any,
        flag: str | None = None,
    ) -> None:
        if flag and self.given not in (None, value):
            parser.error(f"{flag} is given twice, as {self.given} and as {value}, and takes one")
        self.given = value
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, words: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            f"pysolve {words}", description=description, epilog=epilog, allow_abbrev=False
        )
        self.register("action", None, _SingleValue)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def overview() -> str:
    verbs = [f"  {name:<10} {text}" for name, text in (PUZZLE_VERBS | OTHER_VERBS).items()]
    puzzles = [f"  {name:<10} {family(name).argument}" for name in FAMILIES]
    lines = [
        "usage: pysolve [VERB] PUZZLE [options]",
        "",
        "Solves puzzles whose rules are logic programs.",
    ]
    return "\n".join([*lines, "", "verbs:", *verbs, "", "puzzles:", *puzzles, "", _EXAMPLES])


def parse(words: Sequence[str]) -> argparse.Namespace:
    """Options may stand anywhere, even before the verb."""
    words = list(words)
    if words[0] in OTHER_VERBS:
        return _other_parser(words[0]).parse_args(words[1:], argparse.Namespace(verb=words[0]))
    name = next((word for word in words if word in FAMILIES), None)
    if name is None and "serve" in words:
        words.remove("serve")
        known = argparse.Namespace(verb="serve", family=None)
        return _puzzle_parser("serve", None).parse_args(words, known)
    if name is None or not (words[0] in (name, *PUZZLE_VERBS) or words[0].startswith("-")):
        raise InputError(_no_family(words))
    at = words.index(name)
    verb = next((word for word in words[:at] if word in PUZZLE_VERBS), None)
    del words[at]
    if verb:
        words.remove(verb)
    known = argparse.Namespace(verb=verb or "solve", family=name)
    parser = _puzzle_parser(known.verb, name)
    arguments = parser.parse_intermixed_args(words, known)
    if not arguments.puzzle:  # Whole programs need no instance beside them.
        arguments.puzzle = (arguments.rules or parser.error("name a puzzle, or --rules"))[:1]
    return arguments


def _no_family(words: list[str]) -> str:
    import difflib

    word = next((word for word in words if word not in PUZZLE_VERBS), "-")
    choices = f"name a puzzle: {', '.join(FAMILIES)}"
    if word.startswith("-"):
        return f"{choices}; see `pysolve --help`"
    close = difflib.get_close_matches(word, [*FAMILIES, *PUZZLE_VERBS, *OTHER_VERBS], 1)
    return f"unknown verb or puzzle {word!r}; " + (
        f"did you mean {close[0]}?" if close else choices
    )


def _other_parser(verb: str) -> _Parser:
    parser = _Parser(verb, OTHER_VERBS[verb])
    parser.add_argument("--json", action="store_true", help="print JSON")
    if verb == "encodings":
        parser.add_argument("--copy", metavar="DIR", help="write them out, keeping edited copies")
    else:
        parser.add_argument("--clear", action="store_true", help="remove them")
    return parser


def _family_parser(verb: str, name: str | None) -> _Parser:
    """Only `serve` can do without a family."""
    if name is None:
        return _Parser(verb, PUZZLE_VERBS[verb], "a puzzle may follow: pysolve serve pour 3,5")
    kind = family(name)
    plan = " --plan MOVES" if verb == "check" else ""
    parser = _Parser(
        f"{verb} {name}", PUZZLE_VERBS[verb], f"example: pysolve {verb} {name} {kind.example}{plan}"
    )
    has_other_source = (verb, name) == ("compare", "rules")
    parser.add_argument("puzzle", nargs="*" if has_other_source else "+", help=kind.argument)
    for option in kind.options:
        flag = f"--{option.name}"
        if option.metavar == FLAG:
            parser.add_argument(
                flag, dest=option.name, action="store_const", const="yes", help=option.help
            )
        else:
            parser.add_argument(flag, dest=option.name, metavar=option.metavar, help=option.help)
    return parser


def _puzzle_parser(verb: str, name: str | None) -> _Parser:
    parser = _family_parser(verb, name)
    add = parser.add_argument_group("rules").add_argument
    add(
        "--with",
        dest="variants",
        metavar="NAME_OR_FILE",
        action="append",
        default=[],
        help="add a shipped variant or your own file; repeatable",
    )
    add(
        "--rules",
        metavar="FILE",
        action="append",
        help="use this file in place of the family's encoding"
        + ("; several are compared with each other" if verb == "compare" else ""),
    )
    add(
        "-c",
        "--const",
        dest="constants",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="set a constant, as in clingo",
    )
    add(
        "--horizon",
        metavar="NAME",
        help="the constant, or the fact name/1, that is a fixed horizon",
    )
    add("--allow-scripts", action="store_true", help="run #script (python) blocks in rule files")

    add = parser.add_argument_group("limits, for each puzzle").add_argument
    seconds = "10 for each solver" if verb == "compare" else "120"
    add("--max-steps", type=int, metavar="N", help="look no further than N moves")
    add("--time-limit", type=float, metavar="SECONDS", help=f"default {seconds}; 0 means none")
    add(
        "--memory-limit",
        type=float,
        metavar="MB",
        help="default half the machine's, divided among --jobs; 0 means none",
    )

    add = parser.add_argument_group(verb).add_argument
    if verb not in ("compare", "profile"):
        add("--engine", choices=ENGINES, default="auto", help="default auto")
    if verb not in ("explore", "generate", "profile"):
        add("--cheapest", action="store_true", help="least total cost, over plans of any length")
    if verb == "solve":
        add("--all", action="store_true", help="every shortest plan")
        add("--count", action="store_true", help="only the number of shortest plans")
        add("--any", action="store_true", help="a plan quickly, not necessarily a shortest one")
        add("--moves", action="store_true", help="print only the plan, in short notation")
        add(
            "--print-program",
            action="store_true",
            help="print the whole program for clingo instead",
        )
    elif verb == "check":
        add("--plan", metavar="MOVES", required=True, help="the moves, a file of them, or -")
    elif verb == "explore":
        add("--depth", type=int, metavar="N", help="go no more than N moves from the start")
        add(
            "--draw", type=int, metavar="COUNT", help="draw puzzles that need exactly --depth moves"
        )
        add("--seed", type=int, default=0, help="for --draw; default 0")
    elif verb == "generate":
        add("--length", metavar="N", help="the moves of a shortest plan: 12, or 12..14")
        add("--hardest", action="store_true", help="those that need the most moves")
        add("--unique", action="store_true", help="those with only one shortest plan")
        add("--number", type=int, default=1, metavar="N", help="how many; default 1")
        add("--seed", type=int, default=0, help="another gives other puzzles; default 0")
    elif verb == "diff":
        add(
            "--reference",
            action="append",
            metavar="FILE",
            help="the rules to compare with, in place of the shipped ones; repeatable",
        )
    elif verb == "serve":
        add("--port", type=int, metavar="N", help="0 takes any free port")
        add("--no-browser", action="store_true", help="only print the address")
        add("--jobs", type=int, metavar="N", help="cores to use (default all)")
        return parser
    elif verb == "compare":
        add("--only", action="append", metavar="NAME", help="only this row; repeatable")
        add("--lesson", action="store_true", help="add the queue without duplicate detection")
        add("--solver", action="append", metavar="COMMAND", help="add your program; repeatable")
        add(
            "--against",
            action="append",
            metavar="NAME_OR_FILE",
            help="compare the rules with and without this variant; repeatable",
        )

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="one JSON object a line, one line a puzzle")
    add("-o", "--output", metavar="FILE", help="a picture or export; the ending chooses the format")
    add("--trace", action="store_true", help="show each horizon and search, on standard error")
    add(
        "--jobs",
        type=int,
        metavar="N",
        help="cores to use (default all); for many puzzles, processes",
    )
    add("--watch", action="store_true", help="run again whenever a rule file is saved")
    return parser
