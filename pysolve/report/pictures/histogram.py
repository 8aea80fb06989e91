"""A large state graph in summary: the states at each depth, with the path beneath."""

from collections import Counter
from typing import TYPE_CHECKING

from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.report.pictures import palette
from pysolve.report.pictures.sheet import MARGIN, Box, Sheet, text_width
from pysolve.report.pictures.wording import graph_heading, path_name

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_SHEET_WIDTH = 720.0
_CHART_HEIGHT = 280.0
_MOST_SEPARATE_BARS = 60
_COUNT_SIZE = 8.5


def draw_histogram(sheet: Sheet, puzzle: Puzzle, graph: StateGraph, headed: bool) -> dict[int, Box]:
    """Draw the summary, and return the place of each depth."""
    from matplotlib.ticker import MaxNLocator

    sheet.width = _SHEET_WIDTH
    top = sheet.heading(*graph_heading(puzzle, graph)) if headed else MARGIN / 2
    at_depth = Counter(graph.depths)
    counts = [at_depth[depth] for depth in range(max(at_depth) + 1)]
    left = MARGIN + 26 + text_width(f"{2 * max(counts):,}", 9)
    area = Box(left, top, sheet.width - left - MARGIN, _CHART_HEIGHT)
    slot = area.width / len(counts)

    chart = sheet.chart(area)
    chart.set(xlabel="depth (moves from the start)", ylabel="states", facecolor="none")
    # The strip below zero carries the path.
    chart.set(xlim=(-0.5, len(counts) - 0.5), ylim=(-0.09 * max(counts), 1.16 * max(counts)))
    chart.xaxis.set_major_locator(MaxNLocator(16, integer=True, steps=[1, 2, 5, 10]))
    chart.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    chart.yaxis.set_major_formatter("{x:,.0f}")
    chart.grid(axis="y")
    keys = _draw_counts(chart, counts, slot) + _draw_path(chart, graph, -0.045 * max(counts))

    sheet.height = sheet.legend(keys, top + area.height + 42, len(keys)) + MARGIN / 2
    width = max(slot, 4.0)
    return {
        depth: Box(left + (depth + 0.5) * slot - width / 2, top, width, area.height)
        for depth in range(len(counts))
    }


def _draw_counts(chart: "Axes", counts: list[int], slot: float) -> list["Artist"]:
    from matplotlib.patches import Patch

    if len(counts) > _MOST_SEPARATE_BARS:
        borders = [depth - 0.5 for depth in range(len(counts) + 1)]
        chart.stairs(counts, borders, fill=True, color=palette.BAR)
    else:
        bars = chart.bar(range(len(counts)), counts, 0.82, color=palette.BAR)
        upright = text_width(f"{max(counts):,}", _COUNT_SIZE) > slot - 3
        labels = [f"{count:,}" for count in counts]
        chart.bar_label(bars, labels, padding=3, size=_COUNT_SIZE, rotation=90 if upright else 0)
    return [Patch(color=palette.BAR, label="states at each depth (too many to draw each)")]


def _draw_path(chart: "Axes", graph: StateGraph, y: float) -> list["Artist"]:
    keys: list[Artist] = []
    if len(graph.path) > 1:
        ends = [0, max(graph.depths[state] for state in graph.path)]
        keys += chart.plot(ends, [y, y], color=palette.PATH.edge, lw=2.2, label=path_name(graph))
    goal_depths = sorted({graph.depths[goal] for goal in graph.goals})
    for label, depths, colours, size in [
        ("depth with a goal", goal_depths, palette.GOAL, 9),
        ("start", [0], palette.START, 7),
    ]:
        if depths:
            (marks,) = chart.plot(depths, [y] * len(depths), "o", label=label, clip_on=False)
            marks.set(markersize=size, color=colours.edge, markerfacecolor=colours.fill)
            keys.append(marks)
    return keys
