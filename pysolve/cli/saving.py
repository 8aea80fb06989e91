"""What the `-o` option writes, for each verb."""

from collections.abc import Callable

from pysolve.cli.output_file import OutputFile
from pysolve.model.errors import InputError
from pysolve.model.files import write_whole
from pysolve.report.base import Report, ending_of
from pysolve.report.comparison import Comparison
from pysolve.report.difference import Difference, difference_table
from pysolve.report.exploration import Exploration
from pysolve.report.generation import Generation
from pysolve.report.plan_table import plan_table
from pysolve.report.profile import Profile, profile_table
from pysolve.report.review import Review
from pysolve.report.solution import Result
from pysolve.verbs.jobs import Explore
from pysolve.verbs.runner import Runner

_FORMATS = {
    "solve": (*Result.formats, "csv"),
    "check": Review.formats,
    "explore": Exploration.formats,
    "generate": Generation.formats,
    "compare": Comparison.formats,
    "diff": Difference.formats,
    "profile": Profile.formats,
}


def saver(output: OutputFile, verb: str, is_single: bool) -> Callable[[Runner, list[Report]], None]:
    """Refuses now what would fail after the search."""
    path, ending = output.path, ending_of(output.path, _FORMATS[verb])
    output.check()
    if not is_single and verb != "compare" and ending != "csv":
        raise InputError(
            "-o draws one puzzle, and this file has many; "
            "only a .csv file, or a plot of `compare`, takes them all"
        )

    def save(runner: Runner, reports: list[Report]) -> None:
        output.check()
        report = reports[0]
        try:
            if verb == "compare":
                kind = next((type(r) for r in reports if isinstance(r, Comparison)), Comparison)
                write_whole(path, kind.render_all(dict(enumerate(reports, 1)), ending))
            elif verb == "diff" and ending == "csv":
                write_whole(path, difference_table(reports))
            elif verb == "profile" and ending == "csv":
                write_whole(path, profile_table(reports))
            elif ending == "csv":
                write_whole(path, plan_table(r for r in reports if isinstance(r, Result)))
            elif report.status != "error":
                if isinstance(report, Result):
                    _add_graph(runner, report, ending)
                report.save(path)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
        except InputError as error:
            has_no_puzzles = isinstance(report, Generation) and not report.puzzles
            if not (report.stopped or has_no_puzzles):
                raise InputError(f"cannot write {path}: {error}") from None
            runner.listener.warning(f"{path} was not written: {error}")

    return save


def _add_graph(runner: Runner, result: Result, ending: str) -> None:
    if ending in ("dot", "graphml"):
        result._graph = (
            runner.explore(result.puzzle, Explore())._graph or "A limit stopped the search for it."
        )
    elif ending == "html":
        _, result._graph = runner.graph(result.puzzle, result.moves or ())
