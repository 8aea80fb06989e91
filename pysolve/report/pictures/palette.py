"""The colours that all pictures share."""

import re
from typing import NamedTuple

from pysolve.model.scene import GOAL_INK, Paint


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
FAULT = Colours("#fde0dd", "#c0362c")
MARK = "#7c3aed"
BAR = "#9dbde0"
ON_PATH_INK = "#9a5200"

PAINTS: dict[Paint, Colours] = {
    "ground": Colours("#e6eaf0", "#cfd6df"),
    "vessel": Colours("#f6f9fc", "#76839a"),
    "liquid": Colours("#8ec6f2", "#5fa5dd"),
    "piece": Colours(PAPER, "#98a4b4"),
    "target": Colours("#b5e4c3", "#4da06c"),
    "moved": Colours("#ffd591", "#dd8c1c"),
    "wall": Colours("#566170", "#434c59"),
    "wanted": Colours("none", GOAL.edge),
    "exit": Colours(GOAL.edge, GOAL.edge),
}

# The Okabe-Ito colours, which colour-blind readers can tell apart, with yellow darkened.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c8200")

_IN_THE_DARK = {
    PAPER: "#1d232c",
    BAND: "#12161c",
    FAINT: "#465162",
    MUTED: "#a4b0c0",
    INK: "#e9eef5",
    START.fill: "#1b3a5c",
    START.edge: "#74b3f2",
    GOAL.fill: "#17402a",
    GOAL.edge: "#5fd18c",
    GOAL_INK: "#7ee2a5",
    PATH.fill: "#4b3410",
    PATH.edge: "#f3a53c",
    ON_PATH_INK: "#f6bd6e",
    FAULT.fill: "#4d1f1c",
    FAULT.edge: "#ff8f85",
    MARK: "#b99aff",
    BAR: "#41699a",
    PAINTS["ground"].fill: "#343e4c",
    PAINTS["ground"].edge: "#495567",
    PAINTS["vessel"].fill: "#252d38",
    PAINTS["liquid"].fill: "#245a8c",
    PAINTS["target"].fill: "#215538",
    PAINTS["moved"].fill: "#70490f",
    PAINTS["wall"].fill: "#7a8696",
}


def by_theme(colour: str) -> str:
    """In CSS, one of the colours above follows the page's theme. Any other stays as it is."""
    return f"light-dark({colour}, {_IN_THE_DARK[colour]})" if colour in _IN_THE_DARK else colour


def in_either_theme(style: str) -> str:
    """CSS or SVG, with each of its colours `by_theme`."""
    setting = r"((?:--[\w-]+|fill|stroke): )(#[0-9a-f]{6})\b"
    return re.sub(setting, lambda found: found[1] + by_theme(found[2]), style)
