"""Pictures and exports of plans, state graphs and comparisons, for any puzzle family.

Files are returned as bytes. `fmt` is a file ending in lower case, without the dot.
The drawing libraries are imported on first use.
"""

from pysolve.report.pictures.comparison import comparison_export
from pysolve.report.pictures.exports import graph_export, to_networkx
from pysolve.report.pictures.graph import graph_picture
from pysolve.report.pictures.player import page
from pysolve.report.pictures.strip import plan_picture

__all__ = [
    "comparison_export",
    "graph_export",
    "graph_picture",
    "page",
    "plan_picture",
    "to_networkx",
]
