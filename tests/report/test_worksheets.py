"""A pupil can solve from the printed page alone."""

import shutil
import subprocess

import pytest
from support import ROOT

import pysolve
from pysolve import Blocks, Rules

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")

CARS = Blocks.parse("..B./AAB./..../.CC.")
# What the first page must say: from the rules, from the key, and the numbers of the columns.
SHEETS = {
    "sokoban": (Rules("sokoban"), ["A wall stops the keeper.", "box keeper target wall", "4 5 6"]),
    "lights": (Rules("lights-out"), ["its four neighbours", "Key off on", "every cell", "1 2 3"]),
    "pegs": (Rules("peg-solitaire"), ["lands in an empty hole", "Key empty peg", "5 6 7"]),
    "cars": (CARS, ["only lengthwise", "the exit", "1 2 3 4"]),
}


def pages_of(path):
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, text=True)
    return [" ".join(page.split()) for page in text.stdout.split("\f")[:-1]]


@pytest.mark.parametrize("name", SHEETS)
def test_a_printed_sheet_has_rules_key_and_numbers(name, browser, tmp_path):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be told to print")
    puzzle, phrases = SHEETS[name]
    variants = ["rush-hour"] if puzzle is CARS else []
    pysolve.generate(puzzle, length=2, variants=variants).save(tmp_path / "sheet.html")
    tab = browser.new_page()
    tab.goto((tmp_path / "sheet.html").as_uri())
    tab.pdf(path=tmp_path / "printed.pdf", prefer_css_page_size=True)
    tab.close()
    puzzles, answers = pages_of(tmp_path / "printed.pdf")
    assert [phrase for phrase in phrases if phrase not in puzzles] == []
    assert answers.startswith("Answers")


def test_each_page_of_puzzles_stands_alone(tmp_path):
    pysolve.generate(Rules("sokoban"), length=(2, 12), number=13).save(tmp_path / "sheet.pdf")
    *pages, _ = pages_of(tmp_path / "sheet.pdf")
    assert len(pages) == 2 and all("Rules" in page and "Key" in page for page in pages)


def test_the_exit_is_drawn_beside_the_board():
    from pysolve.report.pictures.worksheet import Exercise

    puzzle = CARS.under(["rush-hour"])
    (bar,) = (s for s in Exercise(puzzle, puzzle.board, 2, "").scene().shapes if s.paint == "exit")
    assert bar.outline[0] == pytest.approx((4.08, 1.08))


def test_a_rule_that_was_taken_out_is_not_printed(lp, tmp_path):
    room = "% A pour needs room in the jug it goes to.\n:- occurs(pour(_,To),t), room_in(To,0,t).\n"
    lp((ROOT / "encodings/core.lp").read_text(), "core.lp")
    rules = lp((ROOT / "encodings/pour.lp").read_text().replace(room, ""), "pour.lp")
    puzzle = pysolve.Pour((8, 5, 3), (8, 0, 0), 4)
    pysolve.generate(puzzle, length=2, rules=rules).save(tmp_path / "sheet.pdf")
    page = pages_of(tmp_path / "sheet.pdf")[0]
    assert "needs something" in page and "needs room" not in page
