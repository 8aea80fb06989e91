"""The lengths of many puzzles under several sets of rules, as CSV or as a plot."""

from collections.abc import Sequence
from itertools import cycle

from pysolve.model.words import counted
from pysolve.report.pictures import palette
from pysolve.report.pictures.sheet import MARGIN, Box, Sheet, new_sheet
from pysolve.report.pictures.tables import Row, csv_table
from pysolve.report.pictures.wording import printable, require_format

_COLUMNS = ("number", "puzzle", "rules", "status", "length", "cost", "seconds")
_WIDTH, _CHART_HEIGHT, _BAND = 720.0, 300.0, 26.0


def rule_sets_export(rows: Sequence[Row], fmt: str) -> bytes:
    require_format(fmt, "csv", "svg", "png")
    if fmt == "csv":
        return csv_table(_COLUMNS, rows)
    with new_sheet() as sheet:
        _plot(sheet, rows)
        return sheet.save(fmt)


def _plot(sheet: Sheet, rows: Sequence[Row]) -> None:
    from matplotlib.ticker import MaxNLocator

    sheet.width = _WIDTH
    numbers = {row["number"] for row in rows} or {1}
    top = sheet.heading("Shortest plans under each set of rules", counted(len(numbers), "puzzle"))
    # Verdicts without a length get a band each, above the chart.
    verdicts = sorted({row["status"] for row in rows if row["length"] is None})
    left, bands_height = MARGIN + 64, _BAND * len(verdicts)
    width, span = _WIDTH - left - MARGIN, (min(numbers) - 0.6, max(numbers) + 0.6)
    main = sheet.chart(Box(left, top + bands_height, width, _CHART_HEIGHT))
    longest = max((row["length"] or 0 for row in rows), default=0)
    main.set(xlabel="puzzle", ylabel="moves", xlim=span, ylim=(-0.5, longest * 1.05 + 1))
    main.grid(axis="y")
    for axis in (main.xaxis, main.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    bands = {}
    for index, verdict in enumerate(verdicts):
        band = bands[verdict] = sheet.chart(Box(left, top + index * _BAND, width, _BAND - 6))
        band.set(xlim=span, ylim=(-1, 1), xticks=[], yticks=[0], yticklabels=[verdict])
        band.set(facecolor=palette.BAND)

    names = list(dict.fromkeys(row["rules"] for row in rows))
    keys = []
    for index, (name, colour, marker) in enumerate(
        zip(names, cycle(palette.SERIES), cycle("osD^v"))
    ):
        shift = 0.5 * ((index + 0.5) / len(names) - 0.5)  # Equal lengths stay apart.
        for chart, status in [(main, "solved"), *((b, v) for v, b in bands.items())]:
            own = [row for row in rows if (row["rules"], row["status"]) == (name, status)]
            xs, ys = [row["number"] + shift for row in own], [row["length"] or 0 for row in own]
            (marks,) = chart.plot(xs, ys, marker, color=colour, markersize=5, label=printable(name))
        keys.append(marks)
    bottom = top + bands_height + _CHART_HEIGHT + 42
    sheet.height = (sheet.legend(keys, bottom, 4) if keys else bottom) + MARGIN / 2
