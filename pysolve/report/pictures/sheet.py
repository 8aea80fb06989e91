"""A sheet of paper on top of matplotlib. Units are points, and y grows downward."""

import io
import logging
import os
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from textwrap import wrap
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pysolve.model.scene import Point, Scene
from pysolve.report.pictures import palette
from pysolve.report.pictures.palette import Colours
from pysolve.report.pictures.wording import printable

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MARGIN = 20.0
LINE_SPACING = 1.3
_PNG_DPI = 144
_PNG_LONGEST_SIDE = 6000
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "pysolve",  # the same picture gives the same bytes
    "text.parse_math": False,  # a $ in a label is only a $
    "text.hinting": "no_hinting",  # measured widths hold at every resolution
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 9,
    "text.color": palette.INK,
    "axes.edgecolor": palette.FAINT,
    "axes.labelcolor": palette.MUTED,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e6eaf0",
    "xtick.color": palette.FAINT,
    "ytick.color": palette.FAINT,
    "xtick.labelcolor": palette.MUTED,
    "ytick.labelcolor": palette.MUTED,
    "legend.frameon": False,
}
_SETTINGS_LOCK = threading.RLock()


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height


@contextmanager
def new_sheet() -> Iterator["Sheet"]:
    """A blank sheet. matplotlib's settings are global, so ours hold only inside the block."""
    logger = logging.getLogger("matplotlib")
    with _SETTINGS_LOCK, warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*(Glyph|does not support).*")
        level = logger.level
        logger.setLevel(logging.ERROR)  # it announces building its font cache
        try:
            _import_matplotlib()
            import matplotlib.style

            with matplotlib.style.context(["default", _STYLE]):
                yield Sheet()
        finally:
            logger.setLevel(level)


def _import_matplotlib() -> None:
    """The import fails if MPLBACKEND names a back end that is missing, though we need none."""
    if "matplotlib" in sys.modules or "MPLBACKEND" not in os.environ:
        return
    backend = os.environ.pop("MPLBACKEND")
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):  # The host's own plots still get the back end, if it exists.
        matplotlib.rcParams["backend"] = backend


@lru_cache(maxsize=4096)
def _width_at_100(text: str, bold: bool) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=100, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(_one_line(text), font, ismath=False)[0]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _width_at_100(text, bold) * size / 100 if text else 0.0


def wrapped(text: str, width: float, size: float, most_lines: int, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, ending in an ellipsis if some of the text is left out."""
    letters = len(text)
    while True:
        lines = wrap(text, max(letters, 2), max_lines=most_lines, placeholder="…")
        widths = {line: text_width(line, size, bold) for line in lines}
        widest = max(lines, key=widths.__getitem__, default="")
        if not lines or widths[widest] <= width or letters <= 2:
            return _without_orphan(lines)
        letters = min(len(widest) - 1, int(len(widest) * width / widths[widest]) + 1)


def _without_orphan(lines: list[str]) -> list[str]:
    """Keep `jug 2` together: a last line of a letter or two takes a short word along."""
    if len(lines) > 1 and len(lines[-1]) <= 2:
        rest, _, word = lines[-2].rpartition(" ")
        if len(rest) > len(word):
            return [*lines[:-2], rest, f"{word} {lines[-1]}"]
    return lines


class Sheet:
    """Things are painted in the order they are added. Set `width` and `height` before `save`."""

    def __init__(self) -> None:
        from matplotlib.figure import Figure

        self.width = self.height = 0.0
        self.figure = Figure(dpi=72)
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()

    def add(self, artist: "Artist") -> None:
        artist.set(clip_on=False, zorder=1)
        self.axes.add_artist(artist)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: str = palette.INK,
        align: Literal["left", "center", "right"] = "center",
        bold: bool = False,
    ) -> None:
        """One line whose capitals are centred on the height of `at`."""
        from matplotlib.text import Text

        line = Text(at[0], at[1] + 0.36 * size, _one_line(text), color=colour, size=size)
        line.set(horizontalalignment=align, fontweight="bold" if bold else "normal")
        self.add(line)

    def box(self, box: Box, colours: Colours, line: float = 1, radius: float = 5) -> None:
        from matplotlib.patches import FancyBboxPatch

        style = f"round,pad=0,rounding_size={radius}"
        patch = FancyBboxPatch((box.x, box.y), box.width, box.height, style)
        patch.set(facecolor=colours.fill, edgecolor=colours.edge, linewidth=line)
        self.add(patch)

    def scene(self, scene: Scene, corner: Point, unit: float) -> None:
        """Draw a state with its top left at `corner`, at `unit` points a tile."""
        from matplotlib.collections import PolyCollection

        def placed(point: Point) -> Point:
            return corner[0] + point[0] * unit, corner[1] + point[1] * unit

        shapes = PolyCollection(
            [[placed(point) for point in shape.outline] for shape in scene.shapes],
            facecolors=[shape.colour or palette.PAINTS[shape.paint].fill for shape in scene.shapes],
            edgecolors=[palette.PAINTS[shape.paint].edge for shape in scene.shapes],
            linewidths=[unit / (20 if shape.paint == "wanted" else 32) for shape in scene.shapes],
            linestyles=["--" if shape.paint == "wanted" else "-" for shape in scene.shapes] or "-",
        )
        self.add(shapes)
        for label in scene.labels:
            excess = max(1.0, text_width(label.text, label.size) / label.room)
            size = label.size * unit / excess
            self.text(label.text, placed(label.at), size, label.colour or palette.INK)

    def heading(self, title: str, *notes: str, top: float = 0) -> float:
        """Write across the top of the sheet, and return the height at which the rest may begin."""
        y = top + MARGIN - 4
        styles = [(title, 14, palette.INK, True), *((n, 10, palette.MUTED, False) for n in notes)]
        for text, size, colour, bold in styles:
            for line in wrapped(text, self.width - 2 * MARGIN, size, 4, bold):
                self.text(line, (MARGIN, y + 0.75 * size), size, colour, "left", bold)
                y += 1.5 * size
        return y + 14

    def chart(self, box: Box) -> "Axes":
        return self.axes.inset_axes(box, transform=self.axes.transData)

    def legend(self, keys: Sequence["Artist"], top: float, columns: int) -> float:
        """Explain the labelled `keys` below the height `top`, and return where that ends."""
        self.axes.legend(
            handles=keys,
            loc="upper left",
            bbox_to_anchor=(MARGIN, top),
            bbox_transform=self.axes.transData,
            ncols=columns,
            borderpad=0,
            borderaxespad=0,
            columnspacing=1.6,
            handletextpad=0.6,
        )
        return top + 14 * -(-len(keys) // columns)

    def fitted(self) -> "Figure":
        """The figure, at the size of the sheet."""
        self.figure.set_size_inches(self.width / 72, self.height / 72)
        self.axes.set(xlim=(0, self.width), ylim=(self.height, 0))
        return self.figure

    def save(self, fmt: str) -> bytes:
        self.fitted()
        file = io.BytesIO()
        if fmt == "png":
            dpi = min(_PNG_DPI, 72 * _PNG_LONGEST_SIDE / max(self.width, self.height))
            self.figure.savefig(file, format="png", dpi=dpi, metadata={"Software": None})
            return file.getvalue()
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        self.figure.savefig(file, format="svg", metadata=no_metadata)
        return _inlinable(file.getvalue())


def _inlinable(svg: bytes) -> bytes:
    """Drop the prolog, shrink to fit a page, and keep matplotlib's style rule off that page."""
    svg = svg[svg.index(b"<svg ") :].replace(b">*{", b">.pysolve *{", 1)
    return svg.replace(b"<svg ", b'<svg class="pysolve" style="max-width:100%;height:auto" ', 1)
