"""A walk as a picture or a page."""

from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.walk import Banner, Refusal, Walk
from pysolve.rules.catalogue import without_folder


def picture(
    walk: Walk | None,
    banner: Banner,
    ending: str,
    graph: StateGraph | str | None = None,
    refusal: Refusal | None = None,
) -> bytes:
    """Pictures are passed on, so they do not show where pysolve is installed."""
    from pysolve.report import pictures

    if walk is None:
        raise InputError("there are no states to draw")
    banner = banner._replace(
        verdict=without_folder(banner.verdict), details=tuple(map(without_folder, banner.details))
    )
    if ending == "html":
        graph = without_folder(graph) if isinstance(graph, str) else graph
        return pictures.page(walk, banner, graph, refusal)
    return pictures.plan_picture(walk.puzzle, walk.states, walk.captions(), banner.verdict, ending)
