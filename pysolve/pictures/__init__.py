"""Pictures and exports of plans, state graphs and comparisons, for any puzzle family.

Files are returned as bytes. `fmt` is a file ending in lower case, without the dot.
The drawing libraries are imported on first use.
"""

from pysolve.pictures.comparison import comparison_export
from pysolve.pictures.exports import graph_export, to_networkx
from pysolve.pictures.graph import graph_picture
from pysolve.pictures.player import page
from pysolve.pictures.strip import plan_picture

__all__ = [
    "comparison_export",
    "graph_export",
    "graph_picture",
    "page",
    "plan_picture",
    "to_networkx",
]
