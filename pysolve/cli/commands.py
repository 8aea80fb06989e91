"""From parsed arguments to printed results."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import cast

from pysolve.api.batches import Entry, Verb
from pysolve.api.options import (
    COMPARE_TIME_LIMIT,
    LESSON_MEMORY_LIMIT,
    Options,
    for_batch,
    read_constants,
    read_exploration,
    read_options,
)
from pysolve.cli import status
from pysolve.cli.arguments import OTHER_VERBS, overview, parse
from pysolve.cli.output_file import OutputFile
from pysolve.cli.reporting import report_all
from pysolve.cli.terminal import Terminal
from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.model.reading import NO_GOAL_NEEDED
from pysolve.model.settings import TIME_LIMIT, Settings
from pysolve.process.worker import Worker
from pysolve.puzzles import FAMILIES, family
from pysolve.puzzles.reading.text import read_text
from pysolve.report.base import STOPS
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.jobs import PrintProgram
from pysolve.verbs.runner import Runner


def run(words: Sequence[str], worker: Worker) -> int:
    has_own_help = {*FAMILIES, *OTHER_VERBS, "serve"} & set(words)
    asks_help = {"-h", "--help", "help"} & set(words) and not has_own_help
    if not words or asks_help:
        print(overview(), end="")
        return status.DONE if words else status.BAD_INPUT
    if words[0] == "--version":
        from importlib.metadata import version

        print(f"pysolve {version('pysolve-asp')} on clingo {version('clingo')}")
        return status.DONE
    arguments = parse(words)
    if arguments.verb in OTHER_VERBS:
        from pysolve.cli import listings

        return {"encodings": listings.encodings, "cache": listings.cache}[arguments.verb](arguments)
    if arguments.jobs is not None and arguments.jobs < 1:
        raise InputError(f"--jobs must be at least 1, not {arguments.jobs}")
    if arguments.verb == "serve":
        worker.close()  # The workbench starts its own.
        return _serve(arguments)

    # Made before anything is read, so that it knows every input.
    output = OutputFile(arguments.output, arguments.puzzle) if arguments.output else None
    terminal, verb = Terminal(), _verb(arguments)
    first, entries = _read_puzzles(arguments)
    is_single = len(first) == 1
    if arguments.verb == "generate" and not is_single:
        raise InputError("generate starts from one puzzle, not from a file of many")
    with terminal.attending():
        if arguments.watch:
            from pysolve.cli.watching import watch

            if not is_single or not isinstance(first[0], Puzzle):
                raise InputError("--watch takes one puzzle, not a file of many")
            report = partial(report_all, arguments, verb, first, True, output, terminal)
            return watch(_settings(arguments), worker, terminal, report, arguments.json)
        settings = _settings(arguments)
        if not is_single:
            settings = for_batch(settings, arguments.jobs)
        runner = Runner(settings, worker, terminal, RuleLoader())
        if getattr(arguments, "print_program", False):
            return _print_program(runner, terminal, first, output)
        return report_all(arguments, verb, entries, is_single, output, terminal, runner)[0]


def _read_puzzles(arguments: Namespace) -> tuple[list[Entry], Iterator[Entry]]:
    """The first two, which tell one puzzle from many; and all of them."""
    kind = family(arguments.family)
    given = {option.name: getattr(arguments, option.name) for option in kind.options}
    if arguments.verb in ("explore", "diff", "profile"):
        given[NO_GOAL_NEEDED] = ""
    entries = kind.read(arguments.puzzle, {k: v for k, v in given.items() if v is not None})
    first = list(islice(entries, 2))
    return first, chain(first, entries)


def _serve(arguments: Namespace) -> int:
    from pysolve.workbench.serving import serve

    puzzles = map(_refusing_errors, _read_puzzles(arguments)[1]) if arguments.family else None
    place = {name: getattr(arguments, name) for name in ("port", "no_browser", "jobs")}
    serve(puzzles, **place, **_options(arguments))
    return status.FAULT  # Only Ctrl-C should end it.


def _refusing_errors(entry: Entry) -> Puzzle:
    if isinstance(entry, InputError):
        raise entry
    return entry


def _settings(arguments: Namespace) -> Settings:
    limit = COMPARE_TIME_LIMIT if arguments.verb == "compare" else TIME_LIMIT
    return read_options(_options(arguments), limit, arguments.jobs)


def _options(arguments: Namespace) -> Options:
    options = {
        k: v for k, v in vars(arguments).items() if k in Options.__annotations__ and v is not None
    }
    if arguments.rules and arguments.verb == "compare":  # It gives each of them its turn.
        options["rules"] = arguments.rules[0]
    options["constants"] = read_constants(arguments.constants)
    if getattr(arguments, "lesson", False):
        options.setdefault("memory_limit", LESSON_MEMORY_LIMIT)
    return cast(Options, options)


def _verb(arguments: Namespace) -> Verb:
    if arguments.verb == "check":
        plan = arguments.plan
        is_file = plan == "-" or os.path.isfile(plan) or plan.endswith((".txt", ".json"))
        return partial(Runner.check, plan=read_text(plan) if is_file else plan)
    if arguments.verb == "explore":
        job = read_exploration(
            arguments.depth, arguments.draw, arguments.seed, with_graph=bool(arguments.output)
        )
        return partial(Runner.explore, job=job)
    if arguments.verb == "generate":
        from pysolve.api.generating import read_order

        names = "length", "hardest", "unique", "number", "seed"
        return partial(Runner.generate, order=read_order(*(getattr(arguments, n) for n in names)))
    if arguments.verb == "compare":
        from pysolve.verbs.compare.solvers import comparer

        lists = arguments.against, arguments.rules, arguments.only
        return comparer(arguments.lesson, arguments.solver, *(given or () for given in lists))
    if arguments.verb == "profile":
        return Runner.profile
    if arguments.verb == "diff":
        from pysolve.verbs.reference import diff

        return partial(diff, reference=arguments.reference or ())
    if arguments.moves and (arguments.json or arguments.count):
        raise InputError("--moves prints only the plan, so it does not go with --json or --count")
    return Runner.solve


def _print_program(
    runner: Runner, terminal: Terminal, entries: list[Entry], output: OutputFile | None
) -> int:
    if len(entries) != 1 or not isinstance(entries[0], Puzzle):
        raise InputError("--print-program takes one puzzle, not a file of many")
    ending = runner.run(PrintProgram(), entries[0])
    if ending.stopped:
        terminal.complain(f"{STOPS[ending.stopped]} while checking the rules")
        return status.INTERRUPTED if ending.stopped == "interrupt" else status.STOPPED
    assert ending.result
    if output:
        output.write(ending.result.encode())
    else:
        print(ending.result, end="")
    return status.DONE
