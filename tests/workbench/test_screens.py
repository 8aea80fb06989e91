"""The page fits a phone and a projector."""

from support import STEP

PHONE = {"width": 375, "height": 667}


def test_on_a_phone_the_board_the_hint_and_the_refusal_stay_in_sight(page, server):
    page.tab.set_viewport_size(PHONE)
    tab = page.open(server).tab
    page.touch("jug 3", "jug 1")
    page.shows("#refusal", "needs something")
    assert page.in_sight("#refusal") and page.in_sight("#scene")
    page.tap("#hint")
    page.shows("#next", "Hint")
    assert page.in_sight("#next") and page.in_sight("#scene") and not page.clips("#status")

    page.tap("#solve")
    for control in ("#first", "#forward", "#moves li:last-child", "#back", "#others summary"):
        page.tap(control)
        assert page.in_sight("#scene") and page.in_sight("#status")
    page.settled().tap("#illegal button")
    page.shows("#refusal", "pour.lp")
    assert page.in_sight("#refusal") and page.in_sight("#scene")
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_water_sort_level_is_set_by_tapping(page, server):
    page.tab.set_viewport_size(PHONE)
    tab = page.open(server, "Water sort").tab
    tab.fill("#text", "AABB/BBAA/.")
    page.settled().tap("#painter summary")
    for button in ("#empty-tubes", "#lower", "#lower", "#more-tubes"):
        page.tap(button)

    def paint(colour, *places):
        page.tap(f"[name='colour {colour}']")
        for tube, place in places:
            page.tap(f"[name='tube {tube}, place {place}']")

    paint("green", (1, 2), (4, 1))
    page.settled().tab.reload()  # Half a level is kept too.
    page.settled().tap("#painter summary")
    paint("yellow", (1, 2), (2, 1))
    paint("green", (2, 2))
    paint("-", (4, 1))
    assert tab.input_value("#text") == "green,yellow\nyellow,green\n-,-\n-,-"
    page.shows("#verdict", "Solved in 3 moves")
    page.shows("#title", "2 colours in 4 tubes of height 2")
    page.shows("#aside", "AABB/BBAA/.")
    tab.select_option("#entry", label="Jugs")
    assert tab.is_hidden("#painter")


def test_the_graph_and_the_table_are_whole_at_1280_pixels(page, server):
    page.tab.set_viewport_size({"width": 1280, "height": 720})
    tab = page.open(server).tab
    page.append(STEP + "% A note in each row.\n:- occurs(pour(3,2),t).")
    page.settled().tab.click("#to-graph")
    page.shows("#window", "depth 1")
    assert not page.clips("#window")
    assert page.in_sight("#window")
    tab.check("#enlarge")
    assert page.clips("#window")
    tab.click("#to-comparison")
    page.shows("#rows", "does not know")
    assert not page.clips("#rows")
