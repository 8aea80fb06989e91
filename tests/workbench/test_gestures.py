"""The natural gesture for a move plays that move, in every shipped puzzle and variant.

What is natural is worked out here from the action and the picture, never from its `Gesture`.
"""

import random
import re

import pytest
from support import ROOT, STEP, run_job

from pysolve import Blocks, Pour, Rules, Slide, Tubes
from pysolve.model.terms import split_term
from pysolve.rules import catalogue
from pysolve.verbs.jobs import Play
from pysolve.workbench.answers import _choice

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
SCRIPTS = ["report/pictures/templates/elements.js"]
SCRIPTS += [f"workbench/templates/{name}.js" for name in ("meanings", "gestures")]
# Each stroke is a start and an end, or an arrow key. Gives what was played, refused or offered.
TRY = """([spots, choices, attempts]) => attempts.map((strokes) => {
  const heard = [];
  Object.assign(gestures, {
    onChoose: (choice) => heard.push(choice.action),
    onDoubt: (choices) => heard.push(choices.map((choice) => choice.action)),
    onNothing: () => heard.push(null),
    nextLanding: [],
  });
  gestures.load(spots, choices);
  for (const stroke of strokes) {
    const before = heard.length;
    if (stroke in ARROW_KEYS) gestures.push(ARROW_KEYS[stroke]);
    else gestures.release(...stroke);
    if (heard.length > before) gestures.load(spots, choices);
  }
  return heard;
})"""


class Picture:
    def __init__(self, position):
        self.puzzle, self.state = position.walk.puzzle, position.walk.states[-1]

    def label(self, text):
        labels = self.puzzle.scene(self.state).labels
        return next(label.at for label in labels if label.text.split(",")[0] == text)

    def cell(self, row, column):
        spots = self.puzzle.spots(self.state)
        return next(s.centre for s in spots if s.name.endswith(f"row {row}, column {column}"))


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def taps(*points):
    return [(point, point) for point in points]


def drag(start, right, down):
    return [(start, (start[0] + right, start[1] + down))]


def carry(source, target):
    return [taps(source, target), [(source, target)]]


def jugs(action, picture):
    ends = [picture.label(f"jug {jug}") for jug in numbers(action)]
    return carry(*ends) if len(ends) == 2 else []


def tubes(action, picture):
    return carry(*(picture.label(str(tube)) for tube in numbers(action)))


def pegs(action, picture):
    cells = numbers(action)
    return carry(picture.cell(*cells[:2]), picture.cell(*cells[-2:]))


def tiles(action, picture):
    row, column, to_row, to_column = numbers(action)
    right, down = to_column - column, to_row - row
    far = max(abs(right), abs(down)) * (1 if action.startswith("shift") else -1)
    push = (right, down) if abs(far) == 1 else (right / far, down / far)
    return [*pegs(action, picture), drag(picture.cell(row, column), *push)]


def blocks(action, picture):
    piece, (row, column) = action[6], numbers(action)
    marks = [(r, c) for r, line in enumerate(picture.state, 1) for c, m in enumerate(line, 1)]
    cells = [(r, c) for r, c in marks if picture.state[r - 1][c - 1] == piece]
    down, right = row - min(r for r, _ in cells), column - min(c for _, c in cells)
    gestures = [drag(picture.cell(*cell), right, down) for cell in cells]
    if not (down and right):
        front = max(cells, key=lambda cell: cell[0] * down + cell[1] * right)
        gestures.append(taps(picture.cell(*front), picture.cell(front[0] + down, front[1] + right)))
    return gestures


def crossing(action, picture):
    who = split_term(action)[1] or ["farmer"]
    if len(who) == 2:
        return [taps(*map(picture.label, order)) for order in (who, who[::-1])]
    far = {"west": "east", "east": "west", "here": "there", "there": "here"}
    return carry(picture.label(who[0]), picture.label(far[dict(picture.state)[who[0]]]))


def discs(action, picture):
    disc, peg = numbers(action)
    return carry(picture.label(str(disc)), picture.label(f"peg({peg})"))


def one_cell(action, picture):
    return [taps(picture.cell(*[*numbers(action), 1][:2]))]


def keeper(action, picture):
    way = split_term(action)[1][0]
    x, y = at = picture.cell(*numbers(dict(picture.state)["keeper"]))
    right, down = WAYS[way]
    ahead = x + right, y + down
    return [taps(ahead), taps(at, ahead), drag(at, 2 * right, 2 * down), [f"Arrow{way.title()}"]]


FAMILIES = {
    "pour": (Pour((8, 5, 3), (6, 1, 1), 4), jugs),
    "slide": (Slide.parse("1 2 3 4/5 6 7 8/9 10 11 0"), tiles),
    "blocks": (Blocks.parse("AAB../..B../CC..D/....D", "A:right"), blocks),
    "tubes": (Tubes.parse("ABA/BAB/./."), tubes),
}
EXAMPLES = {
    "river": crossing,
    "bridge": crossing,
    "hanoi": discs,
    "pancakes": one_cell,
    "lights-out": one_cell,
    "peg-solitaire": pegs,
    "sokoban": keeper,
}
PRESSES = f"""#include "core.lp".
init(cell(1..3,1..3),on). goal(cell(1..3,1..3),off). action(press(1..3,1..3)).
other(on,off; off,on).
{STEP}becomes(cell(R,C),New,t) :- occurs(press(A,B),t), holds(cell(R,C),Old,t-1), other(Old,New),
    |R-A| + |C-B| <= 1.
"""


def shipped_games():
    for name, family, *_ in catalogue.everything():
        if name in catalogue.example_names():
            yield pytest.param(Rules(name), [], EXAMPLES[name], id=name)
        elif name != "core":
            puzzle, natural = FAMILIES[family or name]
            yield pytest.param(puzzle, [name] if family else [], natural, id=name)


@pytest.fixture(scope="module")
def attempt(browser):
    tab = browser.new_page()
    tab.set_content('<b id="theme"></b><svg id="scene"><g id="spots"></g></svg>')
    for script in SCRIPTS:
        tab.add_script_tag(path=ROOT / "pysolve" / script)
    tab.add_script_tag(content="const gestures = new Gestures({ onNarrow() {} });")

    def run(position, attempts):
        spots = [spot._asdict() for spot in position.walk.puzzle.spots(position.walk.states[-1])]
        return tab.evaluate(TRY, [spots, list(map(_choice, position.choices)), attempts])

    yield run
    tab.close()


def assert_natural_gestures_play(attempt, puzzle, variants, natural):
    dice, moves, tried = random.Random(3), [], 0
    for _ in range(5):
        position = run_job(Play(moves=moves), puzzle, is_fresh=not moves, variants=variants)
        legal = [choice.action for choice in position.choices if choice.is_legal]
        meant = [(action, way) for action in legal for way in natural(action, Picture(position))]
        outcomes = attempt(position, [way for _, way in meant])
        assert list(zip(outcomes, meant, strict=True)) == [([a], (a, way)) for a, way in meant]
        tried += len(meant)
        if not legal:
            break
        moves = [*moves, dice.choice(legal)]
    assert tried


@pytest.mark.parametrize("puzzle, variants, natural", list(shipped_games()))
def test_the_natural_gesture_plays_each_legal_move(puzzle, variants, natural, attempt):
    assert_natural_gestures_play(attempt, puzzle, variants, natural)


ROBOTS = f"""#include "core.lp".
floor(cell(1..4,1..4)). init(ann,cell(1,1); bob,cell(3,3)). goal(ann,cell(4,4)).
delta(north,-1,0; south,1,0; west,0,-1; east,0,1). action(run((ann;bob),Way)) :- delta(Way,_,_).
{STEP}passes(Cell,t) :- occurs(run(Who,_),t), holds(Who,Cell,t-1).
leaves(cell(R,C),To,t) :- passes(cell(R,C),t), occurs(run(_,Way),t), delta(Way,A,B),
    To = cell(R+A,C+B), floor(To), not holds(_,To,t-1).
passes(To,t) :- leaves(_,To,t).
:- not leaves(_,_,t).
becomes(Who,Cell,t) :- occurs(run(Who,_),t), passes(Cell,t), not leaves(Cell,_,t).
"""


def test_an_action_that_names_a_way_takes_a_drag_of_any_length(attempt, lp):
    ways = dict(zip(["north", "south", "west", "east"], WAYS, strict=True))

    def robots(action, picture):
        who, way = split_term(action)[1]
        at = picture.cell(*numbers(dict(picture.state)[who]))
        return [drag(at, *(far * part for part in WAYS[ways[way]])) for far in (0.6, 5)]

    assert_natural_gestures_play(attempt, Rules(lp(ROBOTS)), [], robots)


def test_two_numbers_name_a_cell(attempt, lp):
    assert_natural_gestures_play(attempt, Rules(lp(PRESSES)), [], one_cell)


@pytest.mark.parametrize("name", ["river", "hanoi", "sokoban", "peg-solitaire"])
def test_the_gesture_of_an_illegal_move_plays_no_other(name, attempt):
    position = run_job(Play(moves=[]), Rules(name))
    stays = ("move(1,1)", "move(2,1)", "move(3,1)")
    illegal = [c.action for c in position.choices if not c.is_legal and c.action not in stays]
    drags = [EXAMPLES[name](action, Picture(position))[-1] for action in illegal]
    assert illegal and attempt(position, drags) == [[action] for action in illegal]


def test_a_touch_that_fits_several_moves_asks_which(attempt, lp):
    rules = PRESSES.replace("press(1..3,1..3)", "press(a;b)").replace("press(A,B)", "press(_)")
    position = run_job(Play(moves=[]), Rules(lp(rules.replace("|R-A| + |C-B|", "R"))))
    assert attempt(position, [taps(Picture(position).cell(1, 2))]) == [[["press(a)", "press(b)"]]]


def test_a_jug_offers_the_tap_in_words(page, server):
    tab = page.open(server).tab
    tab.check("#variants [name=tap]")
    tab.wait_for_selector("#choices [value='fill(2)']")
    page.settled().touch("jug 2")
    tab.wait_for_selector("#choices .meant[value='fill(2)']")


@pytest.mark.parametrize(
    "label, touches, words",
    [("river", ["wolf", "pile 2"], "cross with the wolf"), ("sokoban", ["2, column 1"], "go left")],
)
def test_an_illegal_move_has_an_arrow_and_words(label, touches, words, page, server):
    page.open(server, label).touch(*touches)
    page.shows("#next", f"Illegal: {words}")
    assert page.tab.locator("#arrow.refused polyline").count() == 2


def test_the_bridge_shows_minutes_and_a_running_cost(page, server):
    page.open(server, "bridge").touch("scout", "cook")
    page.shows("#caption", "(cost 5, total 5)")
    page.settled().touch("scout", "pile 1")
    page.shows("#caption", "scout crosses alone (cost 1, total 6)")
    page.shows("#drawing", "elder, 10 min")


def test_a_drag_moves_only_what_it_begins_on(attempt):
    position = run_job(Play(moves=[]), Rules("sokoban"))
    elsewhere = Picture(position).cell(4, 4)
    assert attempt(position, [drag(elsewhere, *way) for way in WAYS.values()]) == [[None]] * 4


def test_a_second_tap_does_not_take_the_move_back(page, server):
    page.open(server, "Sliding blocks")
    page.touch("C at")
    page.shows("#caption", "move C right 1")
    page.settled().touch("row 2, column 2")
    page.touch("A at")
    page.shows("#refusal", "Move 2,")


def test_a_finger_scrolls_over_the_board_and_drags_a_piece(page, server, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be sent a finger's path")
    page.tab.set_viewport_size({"width": 375, "height": 667})
    tab = page.open(server, "Sliding tiles").tab
    screen = tab.context.new_cdp_session(tab)

    def swipe(name, down):
        page.spot(name).scroll_into_view_if_needed()
        box, scrolled = page.spot(name).bounding_box(), tab.evaluate("scrollY")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in [("Start", 0), ("Move", 0.3), ("Move", 0.6), ("Move", 1), ("End", 1)]:
            points = [] if kind == "End" else [{"x": x, "y": y + share * down}]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        return scrolled

    assert swipe("tile 7", 60) == tab.evaluate("scrollY")
    page.shows("#caption", "slide 7 down")
    page.settled()
    scrolled = swipe("tile 3", -60)
    tab.wait_for_function("before => scrollY > before", arg=scrolled)
    assert tab.inner_text("#counter") == "Move 1 of 1" and tab.is_hidden("#refusal")
