"""What the import contracts in pyproject.toml cannot check."""

import re

import pytest
from support import ROOT

FOLDERS = ["horizon", "rules", "search"]


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_engine_module_names_a_family(folder):
    names = re.compile(
        r"\b(pour\w*|slid(e|es|ing)|blocks|jugs?|klotski|tubes?|sokoban)\b", re.IGNORECASE
    )
    sources = {path.name: path.read_text() for path in (ROOT / "pysolve" / folder).rglob("*.py")}
    sources.pop("schedule.py", None)  # Its turns name their cases.
    assert sources and [name for name, text in sources.items() if names.search(text)] == []


def test_the_encodings_folder_is_not_a_package():
    assert not (ROOT / "encodings/__init__.py").exists()
