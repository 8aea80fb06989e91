"""Each family, and puzzles written only in `.lp`, are edited and played in a real browser."""

import pytest

STEP = "\n#program step(t).\n"
# The touches of a legal move and its words; then of a refused one, and the caption of its rule.
PLAYS = {
    "Jugs": (["jug 1", "jug 3"], "from jug 1 into jug 3", ["jug 2", "jug 3"], "needs room"),
    "Sliding tiles": (["tile 7"], "slide 7 down", ["tile 3"], "only into a blank"),
    "Sliding blocks": (["C at"], "move C right 1", ["A at"], "can reach"),
    "Water sort": (["tube 1", "tube 3"], "tube 1 into tube 3", ["tube 2", "tube 3"], "tubes.lp:"),
    "hanoi": (["disc(1)", "pile 3"], "move disc 1 to peg 3", ["disc(2)", "pile 3"], "smaller"),
    "a new puzzle": (
        ["row 1, column 1", "row 2, column 3"],
        "jump",
        ["row 2, column 3", "row 2, column 4"],
        "two cells one way",
    ),
}


@pytest.mark.parametrize("label", PLAYS)
def test_play_edit_and_slip(label, page, server):
    legal, words, refused, caption = PLAYS[label]
    tab = page.open(server, label).tab
    first_verdict = tab.inner_text("#verdict")
    assert first_verdict.startswith("Solved in")

    page.touch(*legal)
    page.shows("#caption", words)
    page.touch(*refused)
    page.shows("#refusal", caption)
    assert tab.inner_text("#counter") == "Move 1 of 1" and len(page.marked("blamed")) == 1

    line = page.append(STEP + ":- occurs(A,t)")
    page.shows("#messages .error", "syntax error")
    assert page.marked("error") == [line] and tab.inner_text("#verdict") == "No verdict."

    page.append(".")
    page.shows("#verdict", "Unsolvable")
    assert tab.inner_text("#before") == first_verdict
    page.shows("#refusal", ":- occurs(A,t).")
    assert tab.inner_text("#counter") == "Start" and tab.inner_text("#choices") == "None."
    tab.click("#hint")
    page.shows("#next", "Hint: there is none")

    page.confirm("#revert")
    page.shows("#verdict", first_verdict)
    page.shows("#counter", "Move 1 of 1")
    page.settled().tab.click("#undo")
    tab.select_option("#speed", "50")
    tab.click("#solve")
    page.shows("#to-go", f"The goal is reached, in {first_verdict.split()[2]} move")


def test_undo_hint_and_the_moves_to_go(page, server):
    tab = page.open(server).tab
    page.shows("#to-go", "7 moves to go.")
    tab.click("#choices button[value='pour(1,2)']")
    page.shows("#counter", "Move 1 of 1")
    page.shows("#to-go", "8 moves to go.")
    tab.click("#undo")
    page.shows("#to-go", "7 moves to go.")
    tab.click("#hint")
    page.shows("#next", "Hint: pour 6 from jug 1 into jug 3")
    assert tab.get_attribute("#choices .meant", "value") == "pour(1,3)"

    tab.focus("#scene")
    tab.keyboard.type("1332")
    page.shows("#counter", "Move 2 of 2")
    tab.reload()
    page.shows("#counter", "Move 2 of 2")
    page.shows("#to-go", "5 moves to go.")
    tab.keyboard.press("Shift+U")
    page.shows("#counter", "Move 1 of 1")


def test_a_long_verdict_is_readable_but_leaves_the_board_under_the_pointer(page, server):
    page.tab.set_viewport_size({"width": 375, "height": 667})
    tab = page.open(server).tab
    tab.hover("#scene")
    place = tab.locator("#scene").bounding_box()
    # The edit leaves the pointer and the focus alone, as the end of a long solve would.
    edit = "(e, rule) => { e.value += rule; e.dispatchEvent(new Event('input')); }"
    tab.eval_on_selector("#code", edit, STEP + ":- occurs(A,t).")
    page.shows("#verdict", "No move is legal")
    assert tab.locator("#scene").bounding_box() == place
    tab.hover("#now")
    assert not page.clips("#now")
    page.append("oops(")
    page.shows("#proof", "syntax error")
    assert not page.clips("#now")


def test_keys_and_drags_make_the_moves_of_a_variant(page, server):
    tab = page.open(server, "Sliding tiles").tab
    tab.focus("#scene")
    tab.keyboard.press("ArrowLeft")
    page.shows("#caption", "slide 5 left")
    page.spot("tile 8").press("Enter")
    page.shows("#caption", "slide 8 left")
    tab.check("#variants [name=diagonal]")
    page.shows("#tabs [aria-selected=true]", "diagonal.lp")
    page.settled().spot("tile 2").drag_to(page.spot("blank"))
    page.shows("#caption", "slide 2 down-right")

    tab.fill("#text", "2 3 4 5/6 7 8 9/10 11 12 1/13 14 0 15")
    tab.fill("#fields [name=goal]", "2 3 4 5/6 7 8 9/10 11 12 1/13 14 15 0")
    page.shows("#verdict", "Solved in 1 move")
    page.settled().tab.focus("#scene")
    tab.keyboard.type("12")
    page.shows("#caption", "slide 12 down")
    tab.keyboard.type("1")
    page.shows("#caption", "slide 1 left")


def test_an_arrow_key_walks_the_keeper_and_a_list_plays_any_action(page, server):
    tab = page.open(server, "sokoban").tab
    tab.focus("#scene")
    tab.keyboard.press("ArrowDown")
    page.shows("#caption", "go down")
    tab.click("#others summary")
    tab.click("#illegal button[value='go(left)']")
    page.shows("#refusal", "A wall stops the keeper.")


def test_the_graph_and_the_comparison_are_a_click_away(page, server):
    tab = page.open(server).tab
    tab.fill("#text", "3,2")
    tab.fill("#fields [name=start]", "")
    tab.fill("#fields [name=goal]", "1")
    page.settled().touch("jug 1", "jug 2")
    tab.click("#to-graph")
    page.shows("#graph-note", "2 states and 2 moves.")
    page.shows("#window", "the moves played")
    tab.click("#to-comparison")
    page.shows("#compared", "agree: 1 move.")
    page.shows("#rows", "bfs")
