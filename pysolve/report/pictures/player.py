"""One self-contained HTML page that plays a plan beside the state graph."""

from pysolve.model.graph import StateGraph
from pysolve.model.walk import Banner, Refusal, Walk
from pysolve.report.pictures.film import film
from pysolve.report.pictures.page_graph import page_graph
from pysolve.report.pictures.templating import fill_template
from pysolve.report.pictures.wording import goal_line, title_line


def page(
    walk: Walk, banner: Banner, graph: StateGraph | str | None, refusal: Refusal | None = None
) -> bytes:
    """The graph's path must be that of the walk. The `refusal` is of a move after its last."""
    return fill_template(
        "page.html",
        title=title_line(walk.puzzle),
        goal=goal_line(walk.puzzle),
        variants=walk.variants,
        banner=banner,
        refusal=refusal,
        content={
            "film": film(walk),
            "graph": graph and page_graph(walk.puzzle, graph),
            "refusal": refusal and {"words": refusal.move, "arrow": refusal.arrow},
        },
    )
