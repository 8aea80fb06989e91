"""The commands and programs in the manual do what it says."""

import re
import subprocess
import sys

import pytest
from support import ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def examples():
    for page in PAGES:
        for block in blocks(page, "console"):
            for line, shown in re.findall(r"^\$ pysolve (.*)\n((?:[^$].*\n|\n)*)", block, re.M):
                yield pytest.param(page, line, shown, id=f"{page.stem}: {line}")


@pytest.mark.parametrize("page, line, shown", list(examples()))
def test_a_command_prints_what_is_shown(page, line, shown, tmp_path):
    for text in blocks(page, "prolog") + blocks(page, "level"):
        with open(tmp_path / re.match(r"[%;#] (\S+)", text)[1], "a") as file:
            file.write(text)
    if "my-rules/" in line:
        command("encodings --copy my-rules", cwd=tmp_path)
    run = command(line, cwd=tmp_path)
    assert run.returncode in (0, 3, 4) and bool(run.stderr) == (
        "warning" in shown or "--trace" in line
    )
    for passage in shown.split("...\n"):
        assert passage in run.stderr + run.stdout


@pytest.mark.parametrize("code", blocks(ROOT / "docs/api.md", "python"), ids=["verbs", "dask"])
def test_a_python_example_runs(code, tmp_path):
    (tmp_path / "example.py").write_text(code)
    run = subprocess.run(
        [sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
