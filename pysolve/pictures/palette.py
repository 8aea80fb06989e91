"""The colours that all pictures share."""

from typing import NamedTuple

from pysolve.model.scene import Paint


class Colours(NamedTuple):
    fill: str
    edge: str


PAPER = "#ffffff"
BAND = "#f4f6f9"
FAINT = "#bcc5d1"
MUTED = "#5d6978"
INK = "#1c2530"

PLAIN = Colours(PAPER, "#8793a3")
BACKDROP = Colours(BAND, BAND)
START = Colours("#d3e7fb", "#2168b0")
GOAL = Colours("#d3f0da", "#25824a")
PATH = Colours("#ffeccd", "#d97706")
BAR = "#9dbde0"

PAINTS: dict[Paint, Colours] = {
    "ground": Colours("#e6eaf0", "#cfd6df"),
    "vessel": Colours("#f6f9fc", "#76839a"),
    "liquid": Colours("#8ec6f2", "#5fa5dd"),
    "piece": Colours(PAPER, "#98a4b4"),
    "target": Colours("#b5e4c3", "#4da06c"),
    "moved": Colours("#ffd591", "#dd8c1c"),
    "wall": Colours("#566170", "#434c59"),
}

# The Okabe-Ito colours, which colour-blind readers can tell apart, with yellow darkened.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c8200")
