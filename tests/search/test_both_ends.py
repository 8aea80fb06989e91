"""The search from both ends, and the proof that it rests on."""

import random
from math import inf

import pytest
from support import CHECK, STEP, assert_answer, least_cost, run_job, solve, task_of

from pysolve import Rules, Slide
from pysolve.search import conditions as when
from pysolve.search.schedule import WITH_SHORTCUTS, Schedule, Turn
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Solve

_COMPILING = Turn(Searches.start_check, inf), Turn(Searches.compiler, inf)
_BOTH_ENDS = Turn(Searches.search_from_both_ends, inf, 0, when.seeks_one_shortest)
_ONE_WAY = Turn(Searches.compiled_search, inf, 0, when.has_circuit)

# A ring of 60 places. The goal is 29 moves up, or 31 down, and so beyond the trial walks.
RING = "init(x,0). goal(x,29). action(go(-1;1)). place(0..59)." + STEP
RING += "becomes(x,N,t) :- occurs(go(D),t), holds(x,M,t-1), place(N), N = (M+D+60) \\ 60.\n"
BASE = "#program base.\n"
# An action that is never legal shows the compiler all the places at once.
RING += f"becomes(x,N,t) :- occurs(fly,t), place(N). :- occurs(fly,t). {BASE} action(fly). {STEP}"


def searched(puzzle, **options):
    """The one-way search answers if the other declines."""
    schedule = Schedule((*_COMPILING, _BOTH_ENDS, _ONE_WAY))
    result = run_job(Solve(schedule=schedule, advise=False), puzzle, **options)
    assert not result.warnings or "fault" not in " ".join(result.warnings)
    return result, "both ends" in (result.method or "")


def on_ring(lp, edit="", rules=RING, **options):
    return searched(Rules([lp(rules + edit)]), variants=["core"], **options)


def jump(source, target):
    return (
        f"{BASE} action(jump({source},{target})). {STEP}"
        f":- occurs(jump({source},{target}),t), not holds(x,{source},t-1)."
        f"becomes(x,{target},t) :- occurs(jump({source},{target}),t).\n"
    )


@pytest.mark.parametrize(
    "edit, length",
    [
        ("", 29),
        (jump(13, 16) + jump(16, 13), 27),
        (CHECK + ":- holds(x,20,t).", 31),  # No move leads there, so none needs to lead back.
        (
            BASE
            + "init(y,0). action(flip)."
            + STEP
            + "becomes(y,1-Y,t) :- occurs(flip,t), holds(y,Y,t-1).",
            29,
        ),
        ("{ slips(t) }. instead(x,N,t) :- slips(t), holds(x,N,t-1).", 29),
    ],
    ids=["plain", "two-way jump", "banned state", "open variable", "two outcomes"],
)
def test_it_answers_where_moves_can_be_undone(edit, length, lp):
    result, is_from_both_ends = on_ring(lp, edit)
    assert_answer(result, length)
    assert is_from_both_ends


@pytest.mark.parametrize(
    "edit, length",
    [
        (jump(16, 27), 19),
        (jump(27, 16), 29),
        (":- occurs(go(1),t), holds(x,20,t-1).", 31),
        (jump(16, 29) + ":- occurs(jump(_,_),t), not query(t).", 17),
        ("{ slips(t) } :- holds(x,16,t-1). instead(x,27,t) :- slips(t).", 19),
        (CHECK + "been(t) :- holds(x,45,t). been(t) :- been(t-1). :- query(t), not been(t).", 31),
    ],
    ids=["jump on", "jump back", "one-way street", "last move", "outcome", "memory"],
)
def test_a_one_way_move_far_from_the_start_is_found(edit, length, lp):
    result, is_from_both_ends = on_ring(lp, edit)
    assert_answer(result, length)
    assert not is_from_both_ends


def test_values_that_the_circuit_lacks_are_not_passed_over(lp):
    """A lift at 15 rises without end. Each of its moves can be undone."""
    lift = f"""{BASE} init(up,z). goal(up,z). action(rise;sink). {STEP}
    :- occurs(go(_),t), not holds(up,z,t-1).
    :- occurs(rise,t), not holds(x,15,t-1).
    :- occurs(sink,t), holds(up,z,t-1).
    becomes(up,s(U),t) :- occurs(rise,t), holds(up,U,t-1).
    becomes(up,U,t) :- occurs(sink,t), holds(up,s(U),t-1).
    """
    result, is_from_both_ends = on_ring(lp, lift, max_steps=20)
    assert_answer(result, 29, 20)
    assert not is_from_both_ends


def test_a_state_that_does_not_fit_the_circuit_ends_the_proof(lp):
    """Going up from 16 gives y a second value. The circuit's bits would not show it."""
    edit = f"{BASE} init(y,b). {STEP} holds(y,a,t) :- occurs(go(1),t), holds(x,16,t-1)."
    edit += CHECK + ":- holds(y,a,t), not holds(y,b,t)."
    trace = []
    task = task_of(Rules([lp(RING + edit)]), variants=["core"], trace=True)
    Solve(schedule=Schedule((*_COMPILING, _BOTH_ENDS)), advise=False).run(
        task, lambda kind, line: trace.append(line) if kind == "trace" else None
    )
    assert "the search from both ends does not apply: some move may have no move back" in trace


def test_a_goal_that_leaves_much_open_is_not_taken_for_a_state(lp):
    """Each step switches a lamp, and the goal does not say how they end up."""
    lamps = BASE + "init(lamp(0..7),0)." + STEP
    lamps += """
    edge(N,t) :- holds(x,N,t-1), occurs(go(1),t).
    edge((N+59) \\ 60,t) :- holds(x,N,t-1), occurs(go(-1),t).
    becomes(lamp(N \\ 8),1-V,t) :- edge(N,t), holds(lamp(N \\ 8),V,t-1).
    """
    result, is_from_both_ends = on_ring(lp, lamps)
    assert_answer(result, 29)
    assert not is_from_both_ends


@pytest.mark.parametrize("goal, length", [(29, 31), (0, 2)])
def test_a_goal_that_reads_the_last_move(goal, length, lp):
    edit = CHECK + ":- query(t), not occurs(go(-1),t)."
    result, _ = on_ring(lp, edit, RING.replace("goal(x,29)", f"goal(x,{goal})"))
    assert_answer(result, length)


@pytest.mark.parametrize(
    "start, goal, reason",
    [
        ("2 1 3/4 0 5", "1 2 3/4 5 0", "No moves lead from the start"),
        ("1 2 3/4 5 0", "2 1 3/4 0 5", "No moves lead back from the goal"),
    ],
)
def test_either_side_can_run_out(start, goal, reason):
    result, is_from_both_ends = searched(Slide.parse(start, goal))
    assert result.status == "unsolvable" and is_from_both_ends and reason in result.reason


def test_a_goal_that_an_invariant_rules_out(lp):
    result, is_from_both_ends = on_ring(lp, CHECK + ":- holds(x,(20;40),t).")
    assert result.status == "unsolvable" and is_from_both_ends


@pytest.mark.parametrize("limit", [28, 29])
def test_a_step_limit(limit, lp):
    result, is_from_both_ends = on_ring(lp, max_steps=limit)
    assert_answer(result, 29, limit)
    assert is_from_both_ends


def test_costs_are_left_to_the_other_searches(lp):
    result, _ = on_ring(lp, "cost(2,up,t) :- occurs(go(1),t).", cheapest=True)
    assert (result.cost, result.length, result.optimal) == (31, 31, True)


@pytest.mark.parametrize("option", ["all", "count"])
def test_so_is_counting(option, lp):
    result, _ = on_ring(lp, "", RING.replace("goal(x,29)", "goal(x,30)"), **{option: True})
    assert (result.length, result.plan_count) == (30, 2)


def test_like_objects_keep_their_names(lp):
    rules = "init(frog(a;b;c),0). init(log,0). goal(frog(F),4) :- init(frog(F),_). goal(log,0)."
    rules += "action(hop(F,(-1;1))) :- init(frog(F),_)." + STEP
    rules += "becomes(frog(F),N+D,t) :- occurs(hop(F,D),t), holds(frog(F),N,t-1), N+D = 0..4."
    result, is_from_both_ends = on_ring(lp, rules=rules)
    assert_answer(result, 12)
    assert is_from_both_ends


def test_the_proof_finds_that_a_board_has_one_blank():
    result, is_from_both_ends = searched(Slide.parse("0 5 4/3 2 1"))
    assert_answer(result, solve(Slide.parse("0 5 4/3 2 1"), by="compiled_search").length)
    assert is_from_both_ends


def test_a_program_in_its_own_words_with_a_ban_on_the_last_piece(lp):
    rules = """
    peg(1..3). disc(4..7). thing(1..7).
    on(4,1,0). on(5,4,0). on(6,5,0). on(7,6,0). want(4,3;5,4;6,5;7,6).
    #program step(t).
    1 { lift(D,t) : disc(D) } 1. 1 { onto(X,t) : thing(X) } 1.
    :- lift(D,t), on(_,D,t-1). :- onto(X,t), on(_,X,t-1). :- lift(D,t), lift(D,t-1).
    on(D,X,t) :- lift(D,t), onto(X,t). on(D,X,t) :- on(D,X,t-1), not lift(D,t).
    #program check(t). #external query(t).
    :- on(D,X,t), X >= D. :- query(t), want(D,X), not on(D,X,t).
    """
    wanted = Searches.compiler, Searches.search_from_both_ends
    turns = [
        t._replace(first=inf, applies=when.always)
        for t in WITH_SHORTCUTS.turns
        if t.search in wanted
    ]
    schedule = Schedule((_COMPILING[0], *turns))
    result = run_job(Solve(schedule=schedule), Rules([lp(rules)]))
    assert_answer(result, 15)
    assert "both ends" in result.method


def test_random_graphs_agree_with_a_plain_search(lp):
    dice, answered = random.Random(1), 0
    for _ in range(25):
        # A long corridor keeps the trial walks from the rest.
        links = {(node, node + 1) for node in range(13)}
        links |= {tuple(dice.sample(range(13, 30), 2)) for _ in range(dice.randint(12, 22))}
        links |= {(b, a) for a, b in links}
        if dice.random() < 0.4:
            links.add(tuple(dice.sample(range(13, 30), 2)))
        goals = dice.sample(range(14, 30), dice.randint(1, 3))
        rules = "".join(f"link({a},{b})." for a, b in sorted(links))
        rules += "".join(f"home({goal})." for goal in goals)
        rules += "init(x,0). action(go(B)) :- link(_,B)." + STEP
        rules += (
            "becomes(x,B,t) :- occurs(go(B),t). :- occurs(go(B),t), holds(x,A,t-1), not link(A,B)."
        )
        rules += CHECK + ":- query(t), holds(x,A,t), not home(A)."
        result, is_from_both_ends = on_ring(lp, rules=rules)
        moves = {a: [(b, 1) for c, b in links if c == a] for a in range(30)}
        assert_answer(result, least_cost(0, moves.get, goals.__contains__))
        answered += is_from_both_ends
    assert 10 < answered < 25
