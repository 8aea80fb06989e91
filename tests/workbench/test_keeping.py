"""Nothing typed is lost, and no file is written unasked."""

import json
import re
from pathlib import Path

import pytest
from support import BOTTLE_WORDS, STEP
from workbench.serving import Page, Server

from pysolve.rules import catalogue
from pysolve.workbench.menu import STARTERS

ENDLESS = "\n#program check(t). :- query(t), t < 99999."


def test_a_long_solve_shows_its_horizons_and_outlives_a_cancel_and_a_crash(page, server):
    tab = page.open(server).tab
    page.append(ENDLESS)
    page.shows("#proof", "horizon")
    page.shows("#choices", "pour 6 from jug 1 into jug 3")
    tab.set_viewport_size({"width": 375, "height": 667})
    tab.click("#cancel")
    page.shows("#verdict", "Interrupted: no plan of")
    assert not page.clips("#now") and not page.clips("#fields [name=start]")
    for button, label in (("#hint", "Hint"), ("#solve", "Plan")):
        tab.click(button)  # Each searches anew.
        page.shows("#to-go", "Looking")
        tab.click("#cancel")
        page.shows("#next", f"{label}: none has been found")

    tab.click("#retry")
    page.shows("#verdict", "Solving for")
    for solver in server.solvers():
        solver.kill()
    page.shows("#proof", "the solver process was killed")
    assert tab.input_value("#code").endswith(ENDLESS)
    page.confirm("#revert")
    page.shows("#verdict", "Solved in 7 moves")


def test_the_sample_rule_works_and_stays_with_its_family(page, server):
    tab = page.open(server).tab
    tab.click("#tabs >> text=my-rules.lp")
    tab.fill("#code", tab.input_value("#code").replace("% :-", ":-"))
    page.shows("#verdict", "Solved in 9 moves")
    tab.locator("#code").blur()
    tab.select_option("#entry", label="Water sort")
    page.shows("#verdict", "Solved in 7 moves")
    page.shows("#tabs", "my-rules.lp (Jugs) •")
    tab.select_option("#entry", label="Jugs")
    page.shows("#verdict", "Solved in 9 moves")


def test_saving_reloading_and_a_stopped_server(page, lp, tmp_path):
    path, edit = Path(lp(b"% mine\r\n")), STEP + ":- occurs(pour(3,2),t)."
    line = f"{BOTTLE_WORDS} --with {path.name}"
    with Server(line, tmp_path) as server:
        tab = page.open(server).tab
        assert not tab.is_visible("#save")
        tab.click("#tabs >> text=edit.lp")
        page.append(edit)
        tab.reload()
        page.shows("#verdict", "Solved in 9 moves")
        assert path.read_bytes() == b"% mine\r\n"
        tab.click("#save")
        page.shows("#tabs [aria-selected=true]:not(:has-text('•'))", "edit.lp")
        assert path.read_bytes() == f"% mine\n{edit}".replace("\n", "\r\n").encode()

        page.append(" % again")
        path.write_text("% changed elsewhere\n")
        tab.click("#save")
        page.shows("#file-note", "has changed on disk")
        assert path.read_text() == "% changed elsewhere\n"
        solvers = server.solvers()
        assert server.stop() == 130 and not any(solver.is_running() for solver in solvers)

    page.append(" and offline")
    tab.fill("#fields [name=goal]", "9,_,_")
    page.shows("#trouble", f"--port {server.port}")
    with Server(line, tmp_path, server.port) as again:
        page.open(again)
        assert tab.input_value("#code").endswith("% again and offline")
        assert tab.input_value("#fields [name=goal]") == "9,_,_"
    assert [file.name for file in tmp_path.iterdir()] == ["edit.lp"]
    name, text = page.download("#download")
    assert name == "edit.lp" and text.endswith("% again and offline")


def test_text_stays_text_and_scripts_stay_off(page, server):
    tab, markup = page.open(server).tab, "<img src=x onerror=alert(1)>"
    page.append(
        f'\n%! pour(A,B): {markup}\n{STEP}% {markup}\n:- occurs(pour(1,2),t), noo("{markup}").'
    )
    page.shows("#choices", markup)
    page.shows("#messages .warning", "nothing derives noo/1")
    tab.fill("#fields [name=start]", markup)
    page.shows("#proof", "<img")
    assert tab.locator("img").count() == 0
    page.confirm("#reset")
    page.append("\n#script (python)\nprint(1)\n#end.")
    page.shows("#messages .error", "--allow-scripts")


def test_a_page_without_the_key_is_refused(page, server):
    assert page.tab.goto(server.address.partition("?")[0]).status == 403
    assert page.tab.goto(server.address[:-1]).status == 403


def test_undo_stays_within_a_file_and_revert_asks(page, server):
    tab = page.open(server).tab
    pour = tab.input_value("#code")

    def press(keys, times=1):
        for _ in range(times):
            tab.press("#code", keys)
        return tab.input_value("#code")

    page.append("% mine")
    tab.click("#revert")  # The question is answered with no.
    assert tab.input_value("#code") == pour + "% mine"
    page.confirm("#revert")
    assert tab.input_value("#code") == pour
    tab.click("#tabs >> text=core.lp")
    core = tab.input_value("#code")
    page.append("% other")
    assert press("Control+z", 4) == core and press("Control+Shift+z") == core + "% other"
    tab.click("#tabs >> text=pour.lp")
    assert press("Control+z") == pour + "% mine" and press("Control+z", 3) == pour

    tab.fill("#text", "8,5,3")
    tab.select_option("#entry", label="Water sort")
    for _ in range(3):
        page.settled().tab.press("#text", "Control+z")
    assert tab.input_value("#text") == "ABAB/BABA/."


def test_two_tabs_of_a_browser_keep_their_own_puzzles(page, server):
    first = page.open(server).tab
    second = Page(first.context.new_page()).open(server).tab
    first.fill("#text", "8,5,3")
    first.fill("#fields [name=goal]", "4")
    first.check("#variants [name=leak]")
    first.fill("#constants", "leak=0")
    second.fill("#fields [name=goal]", "9,_,_")
    first.reload()
    typed = [first.input_value(field) for field in ("#text", "#fields [name=goal]", "#constants")]
    assert typed == ["8,5,3", "4", "leak=0"] and first.is_checked("#variants [name=leak]")

    third = Page(first.context.new_page()).open(server).tab
    assert third.input_value("#fields [name=goal]") == "9,_,_"
    third.select_option("#aside", label="8,5,3; goal 4; leak; leak=0")
    assert third.input_value("#text") == "8,5,3" and third.is_checked("#variants [name=leak]")


def test_reset_asks_and_puts_the_level_aside(page, server):
    tab, level = page.open(server, "sokoban").tab, "#####\n#@$.#\n#####"
    tab.fill("#text", level)
    tab.click("#reset")
    assert tab.input_value("#text") == level
    page.confirm("#reset")
    assert tab.input_value("#text") == ""
    tab.reload()
    tab.select_option("#aside", index=1)
    assert tab.input_value("#text") == level


@pytest.mark.parametrize("package", [None, "/another/site-packages/pysolve"])
def test_what_the_first_release_stored_opens_whole(package, page, lp, tmp_path):
    """The file is all of `localStorage` after a session, with names in place of its folders."""
    folders = {
        "ENCODINGS": f"{package}/_encodings" if package else catalogue.FOLDER,
        "STARTERS": f"{package}/workbench/starters" if package else STARTERS,
        "WORK": str(tmp_path),
    }
    recorded = Path(__file__).with_name("stored-by-1.0.json").read_text()
    stored = json.loads(re.sub("|".join(folders), lambda name: folders[name[0]], recorded))
    drafts = [json.loads(value) for name, value in stored.items() if " draft " in name]
    lp("% mine\n", "mine.lp")
    with Server("pour 8,5,3 --goal 4 --with mine.lp", tmp_path) as server:
        tab = page.tab
        tab.goto(server.address.partition("?")[0])
        tab.evaluate("stored => Object.assign(localStorage, stored)", stored)
        page.open(server)
        tab.click("#tabs >> text=mine.lp")
        page.shows("#file-note", "Not saved yet.")
        tab.select_option("#entry", label="Jugs")
        page.shows("#verdict", "Solved in 9 moves")
        page.shows("#counter", "Move 1 of 1")
        assert tab.input_value("#constants") == "leak=0" and tab.is_checked("[name=leak]")
        assert page.tabs() == ["pour.lp •", "leak.lp", "my-rules.lp •", "core.lp", "mine.lp •"]
        for draft in drafts:
            tab.click(f"#tabs >> text={draft['name']}")
            assert tab.input_value("#code") == draft["text"]
        for label, field, typed in (
            ("Water sort", "#text", "AB/BA/."),
            ("Sliding tiles", "#text", "1 2/0 3"),
            ("Sliding blocks", "#fields [name=goal]", "B:bottom"),
        ):
            tab.select_option("#entry", label=label)
            assert tab.input_value(field) == typed
        # An example is known by its path, so from another place its level comes by the list.
        tab.select_option("#entry", label="sokoban")
        tab.select_option("#aside", index=1)
        assert tab.input_value("#text") == "######\n#@ $.#\n######"
