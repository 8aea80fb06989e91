"""The saved page, in a real browser."""

import pytest
from report.samples import AWKWARD, AWKWARD_SHOWN, BOARD, BOTTLES, Awkward, graph_of, walk_along
from support import BOTTLE_WORDS, ROOT, STEP, command

import pysolve
from pysolve.model.walk import Banner, Walk
from pysolve.report.pictures import page

SOLVED = Banner("solved", "Solved.")
TEXT_IN_THE_MARK = """() => {
  const mark = document.getElementById("mark").getBoundingClientRect();
  return [...document.querySelectorAll("#graph text")].filter((text) => {
    const box = text.getBoundingClientRect();
    return mark.left < box.left && box.right < mark.right
      && mark.top < box.top && box.bottom < mark.bottom;
  }).map((text) => text.textContent);
}"""


@pytest.fixture
def show(browser):
    """Opens a page, and fails the test if it raises an error or asks the network for anything."""
    tab, problems = browser.new_page(offline=True), []
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("request", lambda request: problems.append(request.url))

    def load(*arguments):
        tab.set_content(page(*arguments).decode())
        return tab

    yield load
    tab.close()
    assert problems == []


@pytest.fixture
def bottles(show):
    graph = graph_of(BOTTLES)
    return show(walk_along(BOTTLES, graph), SOLVED, graph)


def position(tab):
    return tab.inner_text("#counter"), *tab.evaluate(TEXT_IN_THE_MARK)


def test_buttons_and_keys_step_through_the_plan_and_the_graph(bottles):
    assert position(bottles) == ("Start", "10,1,0")
    bottles.click("#forward")
    assert position(bottles) == ("Move 1 of 7", "4,1,6")
    assert bottles.inner_text("#caption") == "pour 6 from jug 1 into jug 3"
    assert bottles.locator("#scene text").all_text_contents()[:9:3] == ["4", "1", "6"]
    for key, expected in [
        ("End", ("Move 7 of 7", "8,0,3")),
        ("ArrowRight", ("Move 7 of 7", "8,0,3")),
        ("ArrowLeft", ("Move 6 of 7", "3,5,3")),
        ("Home", ("Start", "10,1,0")),
    ]:
        bottles.keyboard.press(key)
        assert position(bottles) == expected
    bottles.click("#moves li:nth-child(3)")
    assert position(bottles) == ("Move 3 of 7", "9,0,2")


def test_space_plays_pauses_and_stops_at_the_end(bottles):
    bottles.clock.install(time=0)
    bottles.clock.pause_at(3600)
    bottles.click("#forward")
    bottles.keyboard.press("Space")
    assert bottles.inner_text("#play") == "Pause"
    bottles.keyboard.press("Space")
    bottles.clock.run_for(60_000)
    assert bottles.inner_text("#counter") == "Move 2 of 7"
    bottles.click("#play")
    bottles.clock.run_for(60_000)
    assert (bottles.inner_text("#counter"), bottles.inner_text("#play")) == ("Move 7 of 7", "Play")


def test_a_summary_marks_the_depth(show):
    graph = graph_of(BOARD)
    tab = show(walk_along(BOARD, graph), SOLVED, graph)
    tab.keyboard.press("End")
    assert tab.inner_text("#place") == "Depth 4 is outlined."
    assert tab.evaluate(TEXT_IN_THE_MARK) == [str(graph.depths.count(4))]


def test_the_plan_may_outrun_the_graph(show):
    partial = graph_of(BOTTLES, depth_limit=2)._replace(path=[0], played=[0])
    tab = show(walk_along(BOTTLES, graph_of(BOTTLES)), SOLVED, partial)
    assert tab.inner_text("#graph-note").startswith("Only this picture is partial")
    tab.keyboard.press("End")
    assert position(tab) == ("Move 7 of 7",)
    assert "beyond" in tab.inner_text("#place")


def test_a_start_alone_has_no_controls(show):
    walk = Walk((), [BOTTLES.start], (), [""], BOTTLES, (), ())
    tab = show(walk, Banner("unsolvable", "Unsolvable."), None)
    tab.keyboard.press("Space")
    assert (tab.inner_text("#verdict"), tab.inner_text("#counter")) == ("Unsolvable.", "Start")
    assert not tab.is_visible("#play")


def test_labels_stay_text(show):
    puzzle = Awkward((2, 1), (2, 0), 1)
    graph = graph_of(puzzle)
    walk = Walk(["pour(1,2)"], graph.states, [AWKWARD], ["", ""], puzzle, [None], [AWKWARD])
    tab = show(walk, Banner("solved", AWKWARD), graph)
    tab.keyboard.press("End")
    assert {tab.text_content(part) for part in ("h1", "#verdict")} == {AWKWARD_SHOWN}
    assert {tab.text_content(part) for part in ("#scene text", "#caption")} == {AWKWARD}


@pytest.fixture
def saved(browser, tmp_path):
    """Runs a command with `-o`, and opens its page on a phone."""
    tab = browser.new_page(viewport={"width": 390, "height": 700})

    def open_page(line, *more):
        command(line, *more, "-o", tmp_path / "page.html")
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    yield open_page
    tab.close()


def test_a_phone_shows_the_goal_and_the_next_move_and_keeps_the_place(saved):
    tab = saved(BOTTLE_WORDS)
    assert {"jug 3", "goal 8"} <= set(tab.locator("#scene text").all_text_contents())
    assert tab.inner_text("#next") == "Next: pour 6 from jug 1 into jug 3"
    for part in ("#arrow", "#next", "#forward"):
        box = tab.locator(part).bounding_box()
        assert box["height"] > 0 and box["y"] + box["height"] < 700
    assert min(tab.locator("#forward").bounding_box()[side] for side in ("width", "height")) >= 44
    item = tab.locator("#moves li:nth-child(4)")
    item.scroll_into_view_if_needed()
    place = item.bounding_box()
    item.click()
    assert item.bounding_box() == place
    tab.reload()
    assert tab.inner_text("#counter") == "Move 4 of 7"


def test_the_theme_changes_the_page_and_its_graph(bottles):
    tab = bottles
    ink = "() => getComputedStyle(document.querySelectorAll('#graph text')[20]).fill"
    paper = "() => getComputedStyle(document.body).backgroundColor"
    light = tab.evaluate(ink), tab.evaluate(paper)
    tab.click("#theme")
    assert tab.evaluate(ink) != light[0] and tab.evaluate(paper) != light[1]


def test_a_check_shows_the_illegal_move_and_its_rule(saved):
    tab = saved(f"check {BOTTLE_WORDS} --plan '1>3 2>3'")
    assert (tab.inner_text("#counter"), tab.inner_text("#next")) == (
        "Move 1 of 1",
        "Illegal: pour jug 2 into jug 3",
    )
    assert tab.locator("#arrow.refused polyline").count() == 2
    assert "the rule at pour.lp:22" in tab.inner_text("#verdict")
    assert tab.inner_text("#rule") == ":- occurs(pour(_,To),t), room_in(To,0,t)."
    assert str(ROOT) not in tab.content()


def test_a_variants_variables_are_shown(saved, lp):
    counter = "init(pours,0).\n" + STEP + "becomes(pours,1,t) :- occurs(_,t)."
    tab = saved(BOTTLE_WORDS, "--with", lp(counter))
    assert tab.inner_text("#variants") == "With edit.lp"
    assert tab.inner_text("#variables") == "pours=0"
    tab.click("#forward")
    assert tab.inner_text("#variables") == "pours=1"


def test_a_missing_graph_says_why(saved, lp, tmp_path):
    history = lp(STEP + ":- occurs(A,t), occurs(A,t/3), A = pour(3,1).")
    assert "edit.lp:2" in saved(BOTTLE_WORDS, "--with", history).inner_text("#graph-note")
    pysolve.solve(BOTTLES).save(tmp_path / "api.html")
    assert "`explore` makes one" in (tmp_path / "api.html").read_text()
