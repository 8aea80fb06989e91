"""How the ground program and the solver's conflicts grow with the horizon."""

from collections.abc import Mapping, Sequence
from itertools import islice

from pysolve.model.errors import InputError
from pysolve.report.pictures import palette
from pysolve.report.pictures.sheet import MARGIN, Box, new_sheet
from pysolve.report.pictures.wording import printable

_SHEET_WIDTH, _CHART_HEIGHT, _AXIS_WIDTH = 760.0, 260.0, 72.0
_MOST_RULES = 5


def growth_plot(
    horizons: Sequence[int],
    totals: Sequence[int],
    conflicts: Sequence[int | None],
    rules: Mapping[str, Sequence[int]],
    note: str,
    fmt: str,
) -> bytes:
    """`rules` has each rule's size at each horizon, largest first."""
    from matplotlib.ticker import MaxNLocator

    if not horizons:
        raise InputError("no rule was grounded")
    with new_sheet() as sheet:
        sheet.width = _SHEET_WIDTH
        top = sheet.heading("Size and conflicts by horizon", note)
        width = (sheet.width - 2 * MARGIN) / 2 - _AXIS_WIDTH
        sizes, effort = (
            sheet.chart(Box(MARGIN + _AXIS_WIDTH + x, top, width, _CHART_HEIGHT))
            for x in (0, width + _AXIS_WIDTH)
        )
        keys = sizes.plot(horizons, totals, ".-", color=palette.MUTED, label="all rules")
        for (label, counts), colour in zip(
            islice(rules.items(), _MOST_RULES), palette.SERIES, strict=False
        ):
            keys += sizes.plot(horizons, counts, ".-", color=colour, label=printable(label))
        solved = {
            h: count for h, count in zip(horizons, conflicts, strict=True) if count is not None
        }
        effort.plot(list(solved), list(solved.values()), ".-", color=palette.MUTED)
        for chart, name in ((sizes, "ground rules"), (effort, "conflicts")):
            chart.set(xlabel="horizon", ylabel=name, ylim=(0, None))
            for axis in (chart.xaxis, chart.yaxis):
                axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
                axis.set_major_formatter("{x:,.0f}")
            chart.grid(axis="y")
        sheet.height = sheet.legend([*keys], top + _CHART_HEIGHT + 42, 1) + MARGIN / 2
        return sheet.save(fmt)
