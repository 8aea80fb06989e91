"""Ground sizes beside the lines, and an edit's difference on the board."""

STEP = "\n#program step(t).\n"


def test_the_sizes_stand_beside_the_lines_until_the_next_edit(page, server):
    tab = page.open(server, "Jugs").tab
    line = page.append(STEP + "many(1..500,t).")
    tab.click("#ask-sizes")
    page.shows("#tool-note", f"The largest rule is at pour.lp:{line}")
    assert tab.get_attribute(f"#painted > div:nth-child({line})", "data-size") == "3,500"
    page.append("%")
    assert tab.locator("[data-size]").count() == 0


def test_the_difference_is_played_on_the_board(page, server):
    tab = page.open(server, "Jugs").tab
    tab.click("#ask-difference")
    page.shows("#tool-note", "Nothing has been changed yet")
    line = page.append(STEP + ":- occurs(pour(1,3),t), holds(jug(2),5,t-1).")
    tab.click("#ask-difference")
    page.shows("#tool-note a", f"breaks the rule at pour.lp:{line}")
    page.shows("#counter", "Move 1 of 1")
    page.shows("#next", "Illegal: pour")


def test_a_variant_is_held_against_the_rules_without_it(server):
    answer = server.ask("Jugs", kind="difference", variants=["tap"])["answer"]
    assert len(answer["moves"]) == 1 and "no variant" in answer["note"]["text"]
