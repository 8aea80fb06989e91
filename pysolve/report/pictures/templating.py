"""Fills the files in `templates/`."""

import os

from pysolve.report.pictures import palette
from pysolve.report.pictures.wording import printable

_FOLDER = os.path.join(os.path.dirname(__file__), "templates")
# Graphviz reads backslash escapes and HTML entities inside quoted strings.
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})


def fill_template(name: str, *folders: str, **values: object) -> bytes:
    """Values are escaped in HTML and GraphML; DOT templates quote theirs with `| quoted`.

    The `folders` hold further templates.
    """
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, _FOLDER]),
        autoescape=jinja2.select_autoescape(["html", "graphml"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = lambda text: f'"{text.translate(_DOT_ESCAPES)}"'
    environment.filters["in_either_theme"] = palette.in_either_theme
    environment.globals["palette"] = palette
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return printable(environment.get_template(name).render(values)).encode()
