"""What is on the screen belongs to the present text, or is marked as old."""

import time

import psutil
from support import STEP

ENDLESS = "\n#program check(t). :- query(t), t < 99999."
BOTTOMLESS = "\n#program base. n(0). n(X+1) :- n(X)."


def comes_to_rest(server):
    """Whether, within a few seconds, no solver is working."""

    def work():
        return {solver.pid: solver.cpu_times().user for solver in server.solvers()}

    for _ in range(40):
        try:
            before = work()
            time.sleep(0.25)
            if work() == before:
                return True
        except psutil.NoSuchProcess:
            pass
    return False


def test_cancel_stops_every_question_and_so_does_leaving(page, server):
    tab = page.open(server).tab
    page.append(BOTTOMLESS)
    page.shows("#verdict", "Solving for 1 s")
    tab.click("#cancel")
    page.shows("#verdict", "Interrupted")
    page.shows("#to-go", "could not be listed")
    assert comes_to_rest(server) and tab.is_hidden("#cancel")
    tab.click("#retry")
    page.shows("#verdict", "Solving for 1 s")
    tab.goto("about:blank")
    assert comes_to_rest(server)


def test_a_corrected_slip_goes_and_advice_can_be_cancelled_and_asked_again(page, server):
    tab = page.open(server).tab
    line = page.append(ENDLESS[:-1])
    page.shows("#messages .error", "syntax error")
    assert page.marked("error") == [line]
    page.append(".")
    assert page.marked("error") == []
    page.shows("#proof", "horizon")
    assert tab.inner_text("#messages") == "" and tab.locator("#tabs .error").count() == 0

    tab.click("#choices button[value='pour(1,2)']")
    page.shows("#counter", "Move 1 of 1")
    for _ in range(2):
        page.shows("#to-go", "Looking")
        tab.click("#cancel")
        page.shows("#to-go", "From here: Unknown. Interrupted")
        tab.click("#hint")


def test_another_puzzle_takes_the_board_and_its_advice_away(page, server):
    tab = page.open(server).tab
    page.shows("#to-go", "7 moves to go")
    page.append("oops(")
    page.shows("#table.old #to-go", "syntax error")
    assert tab.locator("#drawing *").count() > 0 and tab.inner_text("#choices") == ""
    page.confirm("#revert")
    page.shows("#table:not(.old) #to-go", "7 moves to go")
    tab.fill("#text", "ten")
    assert "7 moves" not in tab.inner_text("#table") and tab.locator("#drawing *").count() == 0
    page.shows("#verdict", "No verdict")
    assert tab.locator("#drawing *").count() == 0 and tab.inner_text("#command") == ""


def test_the_verdict_before_outlasts_edits_that_change_nothing(page, server):
    tab = page.open(server).tab
    for edit in (STEP + ":- occurs(pour(3,2),t).", "\n", "% why"):
        page.append(edit)
        assert page.settled().tab.inner_text("#verdict").startswith("Solved in 9")
        assert tab.inner_text("#before").startswith("Solved in 7")


def test_a_new_board_does_not_inherit_the_goal_of_the_sample(page, server):
    tab = page.open(server, "Sliding blocks").tab
    goal = tab.input_value("#fields [name=goal]")
    tab.press("#text", "End")
    tab.keyboard.type("/...")
    assert tab.input_value("#fields [name=goal]") == goal != ""
    tab.fill("#text", "ooBoooooBoooAABooooooooooCCoooxooooo")
    page.shows("#title", "bound for the right edge")
    assert page.settled().tab.inner_text("#verdict").startswith("Solved")
    tab.fill("#fields [name=goal]", "A:left")
    tab.fill("#text", ".AA")
    assert tab.input_value("#fields [name=goal]") == "A:left"
