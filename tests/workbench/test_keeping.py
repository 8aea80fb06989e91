"""Nothing typed is lost, and no file is written unasked."""

from pathlib import Path

from support import BOTTLE_WORDS, STEP
from workbench.serving import Server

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
        tab.click(button)
        page.shows("#next", f"{label}: none has been found")

    tab.click("#retry")
    page.shows("#verdict", "Solving for")
    for solver in server.solvers():
        solver.kill()
    page.shows("#proof", "the solver process was killed")
    assert tab.input_value("#code").endswith(ENDLESS)
    tab.click("#revert")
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
    with tab.expect_download() as download:
        tab.click("#download")
    assert Path(download.value.path()).read_text().endswith("% again and offline")
    with Server(line, tmp_path, server.port) as again:
        page.open(again)
        assert tab.input_value("#code").endswith("% again and offline")
        assert tab.input_value("#fields [name=goal]") == "9,_,_"
    assert [file.name for file in tmp_path.iterdir()] == ["edit.lp"]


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
    tab.click("#reset")
    page.append("\n#script (python)\nprint(1)\n#end.")
    page.shows("#messages .error", "--allow-scripts")


def test_a_page_without_the_key_is_refused(page, server):
    assert page.tab.goto(server.address.partition("?")[0]).status == 403
    assert page.tab.goto(server.address[:-1]).status == 403
