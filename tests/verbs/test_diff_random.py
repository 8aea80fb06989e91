"""`diff` against a plain search in Python, on generated edits of the jugs."""

import random
from itertools import permutations

import pytest
from support import run_diff

from pysolve import Pour

SIZES, START, WANTED = (7, 4, 3), (7, 0, 0), 5
POURS = list(permutations(range(3), 2))
KINDS = ["ban", "spill", "die", "toll", "goal", "after", "clock", "once"]
TEXTS = {
    "ban": ":- {move}, {before}.",
    "spill": "instead(jug({to}),0,t) :- {move}, {before}.",
    "die": "{{ slip{n}(t) }} :- {move}, {before}. instead(jug({to}),0,t) :- slip{n}(t).",
    "toll": "cost(3,toll,t) :- {move}, {before}.",
    "goal": "#program check(t). :- query(t), holds(jug({jug}),{amount},t).",
    "after": ":- {move}, {before}, occurs(pour(_,{jug}),t-1).",
    "clock": ":- {move}, {before}, t \\ 3 = 0.",
    "once": ":- {move}, {before}, occurs(pour({source},{to}),S), S < t.",
}


def random_edit(rng):
    jug = rng.randrange(3)
    return rng.choice(KINDS), rng.choice(POURS), jug, rng.randint(1, SIZES[jug])


def as_rules(edits):
    text = ""
    for n, (kind, (source, to), jug, amount) in enumerate(edits):
        text += "#program step(t).\n" + TEXTS[kind].format(
            move=f"occurs(pour({source + 1},{to + 1}),t)",
            before=f"holds(jug({jug + 1}),{amount},t-1)",
            n=n, source=source + 1, to=to + 1, jug=jug + 1, amount=amount,
        )  # fmt: skip
    return text


def outcomes(edits, state, pour):
    """What is seen after a pour: the amounts, the cost and whether that is the goal."""
    jugs, last, time, made = state
    flow = min(jugs[pour[0]], SIZES[pour[1]] - jugs[pour[1]])
    met = {
        kind
        for kind, move, jug, amount in edits
        if (move, amount) == (pour, jugs[jug]) and (kind != "after" or last == jug)
    }
    is_barred = met & {"ban", "after"} or ("clock" in met and time == 2)
    if not flow or is_barred or ("once" in met and pour in made):
        return set()
    after = list(jugs)
    after[pour[0]] -= flow
    after[pour[1]] += flow
    spilt = tuple(0 if jug == pour[1] else amount for jug, amount in enumerate(after))
    boards = (
        {spilt} if "spill" in met else {spilt, tuple(after)} if "die" in met else {tuple(after)}
    )
    cost = 3 if "toll" in met else 1
    return {(board, cost, is_goal(edits, board)) for board in boards}


def is_goal(edits, jugs):
    return WANTED in jugs and not any(k == "goal" and jugs[j] == a for k, _, j, a in edits)


def shortest_difference(ours, theirs):
    layer = seen = {(START, None, 0, frozenset())}
    watched = {move for kind, move, _, _ in ours + theirs if kind == "once"}
    length = 0
    while layer:
        length, following = length + 1, set()
        for state in layer:
            for pour in POURS:
                found = outcomes(ours, state, pour)
                if found != outcomes(theirs, state, pour):
                    return length
                memory = pour[1], (state[2] + 1) % 3, state[3] | ({pour} & watched)
                following |= {(board, *memory) for board, _, _ in found}
        layer, seen = following - seen, seen | following
    return None


@pytest.mark.parametrize("seed", range(24))
def test_diff_agrees_with_a_plain_search(seed, lp):
    rng = random.Random(seed)
    common = [random_edit(rng) for _ in range(rng.randrange(3))]
    ours, theirs = [*common, random_edit(rng)], [*common, random_edit(rng)][: rng.randint(2, 3)]
    if seed % 4 == 0:  # Or nearly all would differ.
        theirs = ours[::-1]
    expected = shortest_difference(ours, theirs)
    files = lp(as_rules(ours), "ours.lp"), lp(as_rules(theirs), "theirs.lp")
    for head_start in (None, 0):
        puzzle = Pour(SIZES, START, WANTED)
        found = run_diff(puzzle, ["pour", files[1]], head_start, variants=files[:1])
        assert (found.status, found.length) == ("different" if expected else "same", expected)
        assert not [warning for warning in found.warnings if "fault in itself" in warning]
