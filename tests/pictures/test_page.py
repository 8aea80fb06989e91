import shutil

import pytest
from pictures.samples import AWKWARD, AWKWARD_SHOWN, BOARD, BOTTLES, Awkward, graph_of, plan_of

from pysolve.pictures import page

playwright = pytest.importorskip("playwright.sync_api")
BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")

TEXT_IN_THE_MARK = """() => {
  const mark = document.getElementById("mark").getBoundingClientRect();
  return [...document.querySelectorAll("#graph text")].filter((text) => {
    const box = text.getBoundingClientRect();
    return mark.left < box.left && box.right < mark.right
      && mark.top < box.top && box.bottom < mark.bottom;
  }).map((text) => text.textContent);
}"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER)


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
    return show(BOTTLES, *plan_of(BOTTLES, graph), graph)


def position(tab):
    return tab.inner_text("#counter"), *tab.evaluate(TEXT_IN_THE_MARK)


def test_buttons_and_keys_step_through_the_plan_and_the_graph(bottles):
    assert position(bottles) == ("Start", "10,1,0")
    bottles.click("#forward")
    assert position(bottles) == ("Move 1 of 7", "4,1,6")
    assert bottles.inner_text("#caption") == "pour 6 from jug 1 into jug 3"
    assert bottles.locator("#scene text").all_text_contents()[::2] == ["4", "1", "6"]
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
    tab = show(BOARD, *plan_of(BOARD, graph), graph)
    tab.keyboard.press("End")
    assert tab.inner_text("#place") == "Depth 4 is outlined."
    assert tab.evaluate(TEXT_IN_THE_MARK) == [str(graph.depths.count(4))]


def test_the_plan_may_outrun_the_graph(show):
    tab = show(BOTTLES, *plan_of(BOTTLES, graph_of(BOTTLES)), graph_of(BOTTLES, depth_limit=2))
    tab.keyboard.press("End")
    assert position(tab) == ("Move 7 of 7",)
    assert "beyond" in tab.inner_text("#place")


def test_a_start_alone_has_no_controls(show):
    tab = show(BOTTLES, [BOTTLES.start], [], "Unsolvable.", None)
    tab.keyboard.press("Space")
    assert (tab.inner_text("#verdict"), tab.inner_text("#counter")) == ("Unsolvable.", "Start")
    assert not tab.is_visible("#play")


def test_labels_stay_text(show):
    puzzle = Awkward((2, 1), (2, 0), 1)
    graph = graph_of(puzzle)
    tab = show(puzzle, graph.states, [AWKWARD], AWKWARD, graph)
    tab.keyboard.press("End")
    assert [tab.text_content(part) for part in ("h1", "#verdict", "#caption")] == [
        AWKWARD_SHOWN
    ] * 3
    assert tab.text_content("#scene text") == AWKWARD
