"""Generated rule edits: all engines, and each search of the race alone, agree with `plain`."""

import random
from itertools import product

import pytest
from support import CHECK, STEP, assert_answer, check, favouring, solve

from pysolve import Pour, Slide

LIMIT = 9
CELLS = [f"cell({r},{c})" for r, c in product((1, 2), (1, 2, 3))]
LINKS = [(CELLS[a], CELLS[b]) for a, b in [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]]
MOVED = "moved(N,t) :- occurs(slide(P,_),t), holds(P,N,t-1).\n"

SLIDE_EDITS = {
    "forbidden move": STEP + ":- occurs(slide({p},{q}),t), holds({p},{n},t-1).",
    "one-way link": STEP + ":- occurs(slide({p},{q}),t).",
    "extra link": "adjacent({a},{b}). adjacent({b},{a}).",
    "extra one-way link": "adjacent({a},{b}).",
    "swap": "action(swap).\n" + STEP + "becomes({a},N,t) :- occurs(swap,t), holds({b},N,t-1).\n"
    "becomes({b},N,t) :- occurs(swap,t), holds({a},N,t-1).",
    "rotation": "action(spin(1..2)).\n"
    + STEP
    + "becomes(cell(R,C),N,t) :- occurs(spin(R),t), C = 1..3, holds(cell(R,C\\3+1),N,t-1).",
    "repaint": "action(paint).\n" + STEP + ":- occurs(paint,t), not holds({a},{n},t-1).\n"
    "becomes({a},{m},t) :- occurs(paint,t).",
    "state": CHECK + ":- holds({a},{n},t), holds({b},{m},t).",
    "ordered tiles": CHECK + ":- holds(cell(1,1),N,t), holds(cell(2,1),M,t), N = M+{k}.",
    "clock": STEP + MOVED + ":- moved({n},t), t\\{k} = 1.",
    "clock and waiting": "action(wait).\n" + STEP + ":- occurs(slide(_,_),t), t = {k}.",
    "timetable": "shut({k}).\n" + STEP + ":- occurs(slide(_,{q}),t), shut(t).",
    "history": STEP + MOVED + ":- moved({n},t), moved({m},t-{k}).",
    "must visit": STEP
    + "been(t) :- holds({a},blank,t). been(t) :- been(t-1).\n"
    + CHECK
    + ":- query(t), not been(t).",
    "last move": CHECK
    + ":- query(t), not occurs(slide(_,{q}),t), not occurs(slide(cell(2,3),_),t).",
    "only at the end": CHECK + ":- not query(t), holds({a},{n},t).",
    "late finish": CHECK + ":- query(t), t < 2*{k}+2.",
    "choice in base": "1 {{ stuck({n}); stuck({m}) }} 1.\n"
    + STEP
    + MOVED
    + ":- moved(N,t), stuck(N).",
    "start remembered": STEP + ":- occurs(slide(P,{q}),t), holds(P,N,t-1), holds({a},N,0).",
}
POUR_EDITS = {
    "forbidden move": STEP + ":- occurs(pour({n},{m}),t).",
    "clock": STEP + ":- occurs(pour({n},_),t), t\\{k} = 1.",
    "history": STEP + ":- occurs(pour({n},_),t), occurs(pour(_,{m}),t-{k}).",
    "last step": STEP + ":- occurs(pour(_,J),t), occurs(pour(J,_),t-1).",
    "fact about the start": "new(0).\n" + STEP + ":- occurs(pour(_,{m}),t), new(t-1).",
    "effect by the clock": "action(drip).\n" + STEP + "becomes(jug({n}),t\\3,t) :- occurs(drip,t).",
    "chance": "action(shake).\n" + STEP + "1 {{ becomes(jug({n}),0..2,t) }} 1 :- occurs(shake,t).",
    "further goal": "goal(jug({n}),0).",
}


def edit(edits, names, dice, numbers):
    text = ""
    for name in names:
        (p, q), (a, b) = dice.sample(dice.choice(LINKS), 2), dice.sample(CELLS, 2)
        n, m = dice.sample(numbers, 2)
        values = {"p": p, "q": q, "a": a, "b": b, "n": n, "m": m, "k": dice.randint(2, 3)}
        text += f"#program base.\n{edits[name].format(**values)}\n"
    return text


def scrambled(dice):
    tiles, blank = [1, 2, 3, 4, 5, 0], 5
    for _ in range(dice.randint(5, 25)):
        cell = dice.choice(
            [c for c in range(6) if abs(c // 3 - blank // 3) + abs(c % 3 - blank % 3) == 1]
        )
        tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
    return Slide([tiles[:3], tiles[3:]])


def assert_all_agree(puzzle, path, **options):
    options |= {"variants": [path, *options.get("variants", ())], "max_steps": LIMIT}
    reference = solve(puzzle, engine="plain", **options)
    results = [solve(puzzle, engine=engine, **options) for engine in ("asp", "auto")]
    for contender in ("search", "loop", "kernel"):
        with favouring(contender):
            results.append(solve(puzzle, **options))
    for result in results:
        assert_answer(result, reference.length, LIMIT)
        assert result.plan_count == reference.plan_count or reference.length is None
    for moves in {result.moves for result in results} - {None}:
        review = check(puzzle, " ".join(moves), variants=options["variants"])
        assert (review.status, review.optimal) == ("valid", True)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", SLIDE_EDITS)
def test_sliding(name, seed, lp):
    dice = random.Random(f"{name} {seed}")
    names = [name, *dice.sample(sorted(SLIDE_EDITS), seed // 2)]
    text = edit(SLIDE_EDITS, names, dice, range(1, 6))
    assert_all_agree(scrambled(dice), lp(text), count=seed % 2 == 1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", POUR_EDITS)
def test_pouring(name, seed, lp):
    dice = random.Random(f"{name} {seed}")
    puzzle = Pour((8, 5, 3), goal=dice.choice([1, 4, 6, 7]))
    assert_all_agree(puzzle, lp(edit(POUR_EDITS, [name], dice, range(1, 4))), count=seed % 2 == 1)
