"""The runs of several solvers on several puzzles, as CSV or as a plot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle
from statistics import median
from typing import TYPE_CHECKING

from pysolve.model.words import counted
from pysolve.report.pictures import palette
from pysolve.report.pictures.sheet import MARGIN, Box, Sheet, new_sheet
from pysolve.report.pictures.tables import Row, csv_table
from pysolve.report.pictures.wording import printable, require_format

if TYPE_CHECKING:
    from matplotlib.artist import Artist

COLUMNS = ("puzzle", "solver", "status", "length", "seconds", "peak_mb", "work")
_JUDGED = ("judgement", "step", "note")
"""Further columns, where a user's own solver took part."""

_FINISHED = ("solved", "unsolvable")
_SHORTEST_TIME = 1e-5  # a logarithmic axis has no zero
_MARKERS = "osD^vPhp<>"
_SHEET_WIDTH = 720.0
_CHART_HEIGHT = 320.0
_GROUP_WIDTH = 84.0


def comparison_export(rows: Iterable[Row], fmt: str) -> bytes:
    """Each row has the keys in `COLUMNS`. The plot shows time against plan length."""
    require_format(fmt, "csv", "svg", "png")
    runs = list(rows)
    if fmt == "csv":
        is_judged = any(row.get("judgement") for row in runs)
        return csv_table((*COLUMNS, *_JUDGED) if is_judged else COLUMNS, runs)
    with new_sheet() as sheet:
        _plot(sheet, runs)
        return sheet.save(fmt)


def _placed_runs(rows: Sequence[Row]) -> list[tuple[int | str, Row]]:
    """Each timed run with its plan length, or with the name of a group that has no length.

    A run that was stopped takes the place that other solvers found for its puzzle.
    """

    def answer(row: Row) -> int | str:
        return "unsolvable" if row["length"] is None else int(row["length"])

    finished = [row for row in rows if row["status"] in _FINISHED and not row.get("judgement")]
    answers = {row["puzzle"]: answer(row) for row in finished}
    return [
        (answer(row) if row["status"] in _FINISHED else answers.get(row["puzzle"], "unknown"), row)
        for row in rows
        if _is_plotted(row)
    ]


def _is_plotted(row: Row) -> bool:
    return row["status"] in (*_FINISHED, "unknown") and row["seconds"] is not None


def _left_out(rows: Sequence[Row]) -> str:
    counts = Counter((row["solver"], row["status"]) for row in rows if not _is_plotted(row))
    parts = [f"{solver}, {counted(n, 'run')} ({status})" for (solver, status), n in counts.items()]
    return f"Not shown: {'; '.join(parts)}." if parts else ""


def _plot(sheet: Sheet, rows: Sequence[Row]) -> None:
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator, NullLocator

    runs = _placed_runs(rows)
    solvers = list(dict.fromkeys(row["solver"] for _, row in runs))
    groups = [name for name in ("unsolvable", "unknown") if any(at == name for at, _ in runs)]
    lengths = [at for at, _ in runs if isinstance(at, int)] or [0]
    times = [max(row["seconds"], _SHORTEST_TIME) for _, row in runs] or [1.0]

    sheet.width = _SHEET_WIDTH
    puzzles = counted(len({row["puzzle"] for row in rows}), "puzzle")
    note = f"{puzzles}. Lines join each solver's median time at each length."
    top = sheet.heading("Time against plan length", note, _left_out(rows))
    left = MARGIN + 56
    width = sheet.width - left - MARGIN - len(groups) * _GROUP_WIDTH
    main = sheet.chart(Box(left, top, width, _CHART_HEIGHT))
    main.set(xlabel="plan length (moves)", ylabel="seconds")
    slack = max(1, 0.04 * (max(lengths) - min(lengths)))
    main.set_xlim(max(min(lengths) - slack, -slack / 2), max(lengths) + slack)
    main.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    panels = {}
    for number, name in enumerate(groups):
        x = left + width + number * _GROUP_WIDTH
        panels[name] = sheet.chart(Box(x + 12, top, _GROUP_WIDTH - 12, _CHART_HEIGHT))
        panels[name].set(xlim=(-1, len(solvers)), xticks=[(len(solvers) - 1) / 2])
        panels[name].set(xticklabels=[name], facecolor=palette.BAND)
        panels[name].tick_params(left=False, labelleft=False)
    for chart in (main, *panels.values()):
        chart.set(yscale="log", ylim=(min(times) / 3.2, max(times) * 3.2))
        chart.yaxis.set_major_formatter(lambda time, _: f"{time:,.6f}".rstrip("0").rstrip("."))
        chart.yaxis.set_minor_locator(NullLocator())
        chart.grid(axis="y")

    keys: list[Artist] = []
    looks = zip(solvers, cycle(palette.SERIES), cycle(_MARKERS))
    for number, (solver, colour, marker) in enumerate(looks):
        points, solved = defaultdict(list), defaultdict(list)
        for (at, row), time in zip(runs, times, strict=False):
            if row["solver"] == solver:
                chart, x = (main, at) if isinstance(at, int) else (panels[at], number)
                points[chart, row["status"] == "unknown"].append((x, time))
                if row["status"] == "solved":
                    solved[x].append(time)
        trend = sorted(solved)
        main.plot(trend, [median(solved[x]) for x in trend], color=colour, linewidth=1, alpha=0.55)
        for (chart, stopped), places in points.items():
            (marks,) = chart.plot(*zip(*places, strict=True), marker, color=colour)
            marks.set(markersize=5)
            if stopped:  # runs stopped at one limit coincide, so their marks differ in size
                marks.set(
                    markerfacecolor="none", markersize=7 + 1.6 * number if chart is main else 7
                )
        keys.append(Line2D([], [], color=colour, marker=marker, label=printable(solver)))
    if any(row["status"] == "unknown" for _, row in runs):
        keys.append(Line2D([], [], color=palette.MUTED, marker="o", linestyle="none"))
        keys[-1].set(markersize=8, markerfacecolor="none", label="hollow: stopped at a limit")
    bottom = top + _CHART_HEIGHT + 42
    sheet.height = (sheet.legend(keys, bottom, 5) if keys else bottom) + MARGIN / 2
