"""Small random puzzles of each family, with facts written apart from the product's."""

from itertools import permutations, product
from typing import NamedTuple

from support import ROOT

from pysolve import Blocks, Pour, Slide

OWN_CORE = """
holds(V,X,0) :- init(V,X).
#program step(t).
{choice}
holds(V,X,t) :- becomes(V,X,t), not instead(V,_,t).
holds(V,X,t) :- instead(V,X,t).
holds(V,X,t) :- holds(V,X,t-1), not becomes(V,_,t), not instead(V,_,t).
#program check(t).
:- query(t), goal(V,X), not holds(V,X,t).
#program base.
"""
CHOICES = [
    "1 { occurs(A,t) : action(A) } 1.",
    "{ occurs(A,t) : action(A) } = 1.",
    "{ occurs(A,t) : action(A) } 1.",
    "1 { occurs(A,t) : action(A) } 2.",
    "{ occurs(A,t) : action(A) }.",
    "1 { occurs(A,t) : action(A), not holds(lamp(1),2,t-1) } 1.",
]


class Sample(NamedTuple):
    puzzle: object
    """None for a puzzle that is only rules."""
    variants: list
    program: str
    """The rules and the facts, without any edit."""
    variables: list
    values: list
    actions: list
    pattern: str
    """An action with the variables A and B in it."""


def shipped(*names):
    texts = [(ROOT / f"encodings/{name}.lp").read_text() for name in ("core", *names)]
    return (
        "".join(f"#program base.\n{t.replace('#include', '% ')}" for t in texts) + "#program base."
    )


def pour(dice):
    sizes = dice.choice([(5, 3, 2), (4, 3, 1), (4, 2, 2), (3, 3, 3), (5, 2, 2), (6, 4, 3)])
    start, wanted = (sizes[0], dice.randint(0, 1), 0), dice.randint(1, sizes[0] - 1)
    facts = "".join(
        f"capacity({jug},{size}). init(jug({jug}),{amount})."
        for jug, (size, amount) in enumerate(zip(sizes, start, strict=True), 1)
    )
    goal, fact = dice.choice(
        [(wanted, f"goal_in_any_jug({wanted})."), ((wanted, None, None), f"goal(jug(1),{wanted}).")]
    )
    variants = dice.choice([[], [], [], ["tap"], ["volume"], ["leak"], ["one-way"]])
    actions = [f"pour({a},{b})" for a, b in permutations((1, 2, 3), 2)]
    program = shipped("pour", *variants) + facts + fact
    variables = ["jug(1)", "jug(2)", "jug(3)"]
    return Sample(
        Pour(sizes, start, goal), variants, program, variables, "0123", actions, "pour(A,B)"
    )


def slide(dice):
    width = dice.choice([2, 3, 3])
    cells = list(product((1, 2), range(1, width + 1)))
    links = [(a, b) for a, b in permutations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    tiles = [*range(1, 2 * width), 0]
    if dice.random() < 0.2:
        tiles[1] = dice.choice([0, 1])
    goal, board = dict(zip(cells, tiles, strict=True)), dict(zip(cells, tiles, strict=True))
    last = None
    for _ in range(dice.randint(1, 8)):
        moves = [(a, b) for a, b in links if not board[b] and (b, a) != last]
        a, b = last = dice.choice(moves)
        board[a], board[b] = board[b], board[a]
    if dice.random() < 0.1:
        board[1, 1], board[1, 2] = board[1, 2], board[1, 1]
    if dice.random() < 0.15:
        goal[1, 1] = goal[2, 1] = "*"

    def cell(place):
        return f"cell({place[0]},{place[1]})"

    facts = "".join(f"init({cell(c)},{tile or 'blank'})." for c, tile in board.items())
    for place, tile in goal.items():
        is_free = tile == "*"
        facts += (
            f"goal_any_tile({cell(place)})."
            if is_free
            else f"goal({cell(place)},{tile or 'blank'})."
        )
    rows = ([[each[r, c] for c in range(1, width + 1)] for r in (1, 2)] for each in (board, goal))
    variants = dice.choice([[], [], [], [], ["line"], ["wrap"], ["diagonal"], ["weighted"]])
    actions = [f"slide({cell(a)},{cell(b)})" for a, b in links]
    program, values = shipped("slide", *variants) + facts, ["1", "2", "3", "blank"]
    return Sample(
        Slide(*rows), variants, program, [*map(cell, cells)], values, actions, "slide(A,B)"
    )


def blocks(dice):
    cells = list(product((1, 2), (1, 2, 3)))
    places, target = dict(zip("ABC", dice.sample(cells, 3), strict=True)), dice.choice(cells)

    def rows(pieces):
        at = {place: name for name, place in pieces.items()}
        return ["".join(at.get((r, c), ".") for c in (1, 2, 3)) for r in (1, 2)]

    facts = "floor(cell(1..2,1..3))." + f'goal("A",cell{target}).'
    facts += "".join(f'init("{n}",cell{place}). part("{n}",0,0).' for n, place in places.items())
    variants = dice.choice([[], ["any-path"], ["rush-hour"]])
    pieces, values = ['"A"', '"B"', '"C"'], [f"cell({r},{c})" for r, c in cells]
    actions = [f"move({piece},{value})" for piece in pieces for value in values]
    puzzle, program = (
        Blocks(rows(places), rows({"A": target})),
        shipped("blocks", *variants) + facts,
    )
    return Sample(puzzle, variants, program, pieces, values, actions, "move(A,B)")


def dials(dice):
    """Three dials of three positions, with odd names for actions and a core of its own."""
    names = dice.sample(["1", "-2", '"a + b"', "(1,2)", "no_action", "turn(1,2)", '"x, y"'], 3)
    program = (
        OWN_CORE.format(choice=dice.choice(CHOICES)) + "init(lamp(1..3),0). next(0,1;1,2;2,0)."
    )
    for number, name in enumerate(names, 1):
        program += (
            f"action({name}). turns({name},{number}). goal(lamp({number}),{dice.randint(0, 2)})."
        )
    if dice.random() < 0.5:
        program += f"turns({names[0]},2)."
    program += "#program step(t)."
    program += "becomes(lamp(L),Y,t) :- occurs(A,t), turns(A,L), holds(lamp(L),X,t-1), next(X,Y)."
    return Sample(None, [], program, ["lamp(1)", "lamp(2)", "lamp(3)"], "012", names, "turn(A,B)")


def stacks(dice):
    """Discs on interchangeable pegs, each peg a row of variables."""
    program = shipped() + "peg(1..3). action(lift(A,B)) :- peg(A), peg(B), A != B."
    colours = [*dice.sample("rrgg", 4), "air", "air"]
    for (peg, height), colour in zip(product((1, 2, 3), (1, 2)), colours, strict=True):
        program += f"init(at({peg},{height}),{colour})."
    program += """
        #program step(t).
        free(P,H,t) :- holds(at(P,H),air,t-1), not holds(at(P,H-1),air,t-1).
        lifted(P,2,C,t) :- occurs(lift(P,_),t), holds(at(P,2),C,t-1), C != air.
        lifted(P,1,C,t) :- occurs(lift(P,_),t), free(P,2,t), holds(at(P,1),C,t-1).
        :- occurs(lift(P,_),t), not lifted(P,_,_,t).
        :- occurs(lift(_,P),t), not free(P,_,t).
        becomes(at(P,H),air,t) :- lifted(P,H,_,t).
        becomes(at(P,H),C,t) :- occurs(lift(_,P),t), free(P,H,t), lifted(_,_,C,t).
        #program check(t).
        :- query(t), holds(at(P,1),C,t), not holds(at(P,2),C,t).
    """
    variables = [f"at({peg},{height})" for peg in (1, 2, 3) for height in (1, 2)]
    actions = [f"lift({a},{b})" for a, b in permutations((1, 2, 3), 2)]
    return Sample(None, [], program, variables, ["r", "g", "air"], actions, "lift(A,B)")


FAMILIES = [pour, pour, slide, slide, slide, blocks, dials, stacks]
