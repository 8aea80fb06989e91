"""Prints results as they come, as text or JSON, and works out the exit status."""

from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING, cast

from pysolve.api.batches import Entry, Verb, run_locally
from pysolve.cli import status
from pysolve.cli.output_file import OutputFile
from pysolve.cli.terminal import Terminal
from pysolve.model.errors import BadLevel, InputError
from pysolve.report.base import Report, label_of
from pysolve.report.solution import Result
from pysolve.verbs.runner import Runner

if TYPE_CHECKING:
    from pysolve.report.generation import Generation

_SUMMARISED = "compare", "diff"
_BY_VERDICT = {
    "unsolvable": status.UNSOLVABLE,
    "illegal": status.UNSOLVABLE,
    "incomplete": status.UNSOLVABLE,
    "impossible": status.UNSOLVABLE,
    "different": status.UNSOLVABLE,
    "wrong": status.UNSOLVABLE,
    "unknown": status.STOPPED,
    "error": status.FAULT,
}


def report_all(
    arguments: Namespace,
    verb: Verb,
    entries: Iterable[Entry],
    is_single: bool,
    output: OutputFile | None,
    terminal: Terminal,
    runner: Runner,
) -> tuple[int, Report]:
    """Returns the exit status and the last result."""
    save = None
    if output:
        from pysolve.cli.saving import saver

        save = saver(output, arguments.verb, is_single)
    statuses: set[int] = set()
    kept: list[Report] = []
    with closing(
        run_locally(verb, entries, runner, 1 if is_single else arguments.jobs or 1)
    ) as reports:
        for number, report in enumerate(reports, 1):
            for note in report.puzzle.notes if report.puzzle else ():
                terminal.complain(f"note: {note}")
            if isinstance(report, Result) and report.error:
                none_ran = statuses <= {status.BAD_INPUT}
                if isinstance(report.error, InputError) and (
                    is_single or (none_ran and _blames_rules(report))
                ):
                    raise report.error
                terminal.complain(str(report.error))
            _print(report, arguments, terminal, None if is_single else number)
            statuses.add(exit_status(report))
            if save or arguments.verb in _SUMMARISED:
                kept.append(report)
            if terminal.interrupted:
                statuses.add(status.INTERRUPTED)
                break
    if arguments.verb in _SUMMARISED and not is_single:
        from pysolve.report.summaries import summary

        if text := summary(kept):
            (terminal.complain if arguments.json else terminal.say)(text)
    # What was finished before Ctrl-C is kept, where saving it needs no further search.
    if save and (not terminal.interrupted or not is_single):
        save(runner, kept)
    return min(statuses, key=status.PRECEDENCE.index), report


def _print(report: Report, arguments: Namespace, terminal: Terminal, number: int | None) -> None:
    if arguments.verb == "generate" and not isinstance(report, Result):
        import json

        made = cast("Generation", report)
        if made.puzzles:
            terminal.say(
                "\n".join(map(json.dumps, made.records())) if arguments.json else str(made)
            )
        if made.verdict:  # Standard output holds only puzzles, so that it can be read back.
            terminal.complain(made.verdict)
    elif isinstance(report, Result) and getattr(arguments, "moves", False):
        terminal.say("\n".join(map(" ".join, report.plans or ())) or report.short_plan)
    elif text := _show(report, arguments.json, number):
        terminal.say(text)


def _blames_rules(failure: Result) -> bool:
    """A fault in the rules would only be repeated for every puzzle of a batch."""
    has_goal = bool(failure.puzzle and failure.puzzle.goal_text())
    return has_goal and not isinstance(failure.error, BadLevel)


def _show(report: Report, as_json: bool, number: int | None) -> str:
    """`number` is the puzzle's place among many, where a plan takes one line."""
    place = report.puzzle.place if report.puzzle else None
    if as_json:
        import json

        return json.dumps(report.to_dict() | ({} if number is None else {"place": place}))
    if number is None:
        return "" if report.status == "error" and isinstance(report, Result) else str(report)
    if not isinstance(report, Result) or report.plans:
        return f"{place}:\n{report}\n" if place else f"{report}\n"
    walk, puzzle = report._walk, report.puzzle
    label = label_of(puzzle, walk.states[0] if walk else None) if puzzle else None
    parts = [
        f"{number}.",
        place and f"{place}:",
        label and f"{label}:",
        report.verdict,
        report.hint and report.hint.replace("\n", " "),
    ]
    if report.plan_count:
        parts.append(f"Plans of that kind: {report.plan_count:,}.")
    elif walk:
        parts.append("; ".join(walk.words))
    return " ".join(filter(None, parts))


def exit_status(report: Report) -> int:
    if report.stopped == "interrupt":
        return status.INTERRUPTED
    if isinstance(report, Result) and isinstance(report.error, InputError):
        return status.BAD_INPUT
    if isinstance(report, Result) and report.status == "solved" and report.stopped:
        return status.STOPPED
    return _BY_VERDICT.get(report.status, status.DONE)
