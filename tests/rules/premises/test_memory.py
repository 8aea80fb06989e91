"""Each entry of the list of what is allowed, and what follows for all that is not on it."""

from pathlib import Path

import pytest
from support import BOTTLES, CHECK, STEP, problem_of

from pysolve import Rules, Slide
from pysolve.model.errors import NoShortcut
from pysolve.rules.catalogue import shipped_path

HOLDS = ("holds", 3)
THEORY = "#theory notes { word {}; &note/0 : word, any }."


def reasons(path, **options):
    relaxation = problem_of(BOTTLES, variants=[path]).relaxation(**options)
    return [objection.reason for objection in relaxation.objections]


@pytest.mark.parametrize(
    "text",
    [
        STEP + ":- occurs(A,t), occurs(A,t-1), holds(jug(1),10,0), capacity(1,_).",
        STEP + "p(t) ; q(t) :- #count { J : holds(J,0,t) } > 1. 1 #sum { 1 : r(t) : p(t) }.",
        STEP + "not p(t) :- occurs(pour(1,(2;3)),t), q(t) : r(t). p(t) :- not not q(t), #true.",
        STEP + "-p(t) :- occurs(pour(1,2),t). p(t) :- -p(t-1).",
        "#program step(k). p(k,1;k,2) :- occurs(pour(1,2),k). :- p(k-1,t).",
        "fresh(0)." + STEP + ":- fresh(t-1), occurs(pour(1,2),t).",
        "#external switch. [free] { mode(1..2) }." + STEP + ":- switch, mode(1), occurs(_,t).",
        "#const a=b. #const b=3." + STEP + ":- holds(jug(1),a,t), t(1).",
        CHECK + "#external query(t). p(t) :- query(t). :- p(t-1).",
        "first(X) :- holds(jug(1),X,0). #show first/1. #heuristic first(1). [1,true]",
        "#program other(t). :- t > 3.",
    ],
)
def test_memoryless_rules_are_kept(text, lp):
    assert reasons(lp(text)) == []


@pytest.mark.parametrize(
    "text, reason",
    [
        (STEP + "#edge (A,B) : occurs(pour(A,B),t).", "uses #edge"),
        (THEORY + STEP + ":- &note { a }.", "uses a theory atom"),
        (THEORY + "&note { a }.", "uses a theory atom"),
        (STEP + ":- occurs(A,t), @bad(A) = 1.", "calls @bad(A)"),
        (STEP + "#external p(t).", "declares an external, which a later step may derive"),
        (STEP + "p(t-1) :- occurs(_,t).", "derives p for a time other than t"),
        (STEP + "p :- occurs(_,t).", "derives p for a time other than t"),
        (STEP + ":- occurs(A,t), occurs(A,t-2).", "looks at occurs beyond the present move"),
        (STEP + ":- occurs(_,T), not occurs(_,t).", "looks at occurs beyond the present move"),
        (STEP + ":- holds(_,0,1).", "looks at holds beyond the present move"),
        (STEP + ":- query(t-1).", "looks at query beyond the present move"),
        (STEP + ":- query(0).", "looks at query beyond the present move"),
        (CHECK + "p(t) :- holds(_,0,t). :- p(0).", "looks at p beyond the present move"),
        (STEP + ":- t = 3.", "reads the step number"),
        (STEP + ":- t < 3.", "reads the step number"),
        (STEP + ":- holds(jug(t),0,t).", "reads the step number"),
        (STEP + ":- #sum { 1,t : holds(_,0,t) } > 1.", "reads the step number"),
        (STEP + "t { p(t) }.", "reads the step number"),
        ("#const a=b+1. #const b=-t." + STEP + ":- a = 3.", "reads the step number"),
        ("shut(3)." + STEP + ":- shut(t).", "reads the step number"),
        ("shut(3)." + STEP + ":- shut(t-1).", "reads the step number"),
        ("cost(5,toll,1..3).", "states cost in `base` for a later time"),
        ("-holds(jug(2),5,1).", "states -holds in `base` for a later time"),
        ("p(2)." + STEP + "p(t) :- occurs(_,t).", "states p in `base` for a later time"),
        (
            "p(0;2)." + STEP + "-p(t) :- occurs(_,t).",
            "uses -p, which `base` states for a later time",
        ),
        (
            STEP + "-init(jug(1),t) :- occurs(_,t).",
            "uses -init, which `base` states for a later time",
        ),
        ("#external p(0)." + STEP + "p(t).", "declares p external, which a later step derives"),
        ("q :- p(0)." + CHECK + "p(t).", "reads p in `base`, which `check` derives"),
        ("q :- query(0).", "reads query in `base`, which `check` derives"),
    ],
)
def test_any_other_rule_is_set_aside_with_its_reason(text, reason, lp):
    assert reason in reasons(lp(text))


def test_a_timetable_spares_the_rules_for_time_0(lp):
    assert (
        reasons(lp("cost(5,toll,0). cost(5,toll,3).")).count(
            "states cost in `base` for a later time"
        )
        == 1
    )


def test_query_belongs_to_check_even_if_only_the_driver_declares_it(lp):
    core = Path(shipped_path("core")).read_text().replace("#external query(t).", "")
    relaxation = problem_of(Rules([lp(core + "#program base. q :- query(0).")])).relaxation()
    assert "reads query in `base`" in relaxation.objections[0].reason


def test_a_constant_of_the_command_line_cannot_hide_the_clock(lp):
    problem = problem_of(BOTTLES, variants=[lp(STEP + ":- a = f(3).")], constants={"a": "f(t)"})
    assert [each.reason for each in problem.relaxation().objections] == ["reads the step number"]


@pytest.mark.parametrize(
    "text, line",
    [
        ("\nholds(jug(1),3,2).", 2),
        ("\noccurs(pour(1,2),2).", 2),
        ("\nquery(0).", 2),
        (STEP + "query(t) :- occurs(pour(1,2),t).", 2),
        (CHECK + "#external query(t). [true]", 2),
        (STEP + "late(t) :- t > 3.\nsoon(t) :- late(t).\nbecomes(jug(1),0,t) :- soon(t).", 2),
    ],
)
def test_nothing_is_left_if_the_moves_depend_on_such_a_rule(text, line, lp):
    with pytest.raises(
        NoShortcut, match=rf"^the rule at .*edit\.lp:{line} .*the moves depend on it$"
    ):
        reasons(lp(text))


def test_what_depends_on_such_a_rule_goes_with_it(lp):
    text = "p(0). other(0)." + STEP + "p(t) :- t > 3. q(t) :- p(t). :- q(t). :- other(t-1)."
    relaxation = problem_of(BOTTLES, variants=[lp(text)]).relaxation()
    assert sorted(statement.origin.text for statement in relaxation.set_aside) == [
        "#false :- q(t).",
        "p(0).",
        "p(t) :- t > 3.",
        "q(t) :- p(t).",
    ]
    assert "q(t)" not in relaxation.text and "other((t-1))" in relaxation.text
    assert not relaxation.set_aside.intersection(relaxation.kept) and relaxation.keeps_costs


def test_costs_that_read_the_clock_are_lost(lp):
    path = lp(STEP + "cost(t,late,t).")
    assert not problem_of(BOTTLES, variants=[path]).relaxation().keeps_costs


def test_the_state_is_whatever_is_read_one_step_back(lp):
    text = STEP + "p(t,a) :- occurs(_,t). q(t) :- p(t-1,a), holds(jug(1),10,0). :- -p(t-1,b)."
    relaxation = problem_of(BOTTLES, variants=[lp(text)]).relaxation()
    assert relaxation.remembered == {HOLDS: 2, ("p", 2): 0, ("-p", 2): 0}
    assert (relaxation.static[HOLDS], relaxation.static["capacity", 2]) == (2, None)
    assert ("q", 1) not in relaxation.static


def test_p_and_its_negation_share_their_time(lp):
    text = STEP + "p(t,1) :- occurs(_,t). -p(1,t) :- occurs(_,t)."
    assert "derives -p for a time other than t" in reasons(lp(text))


@pytest.mark.parametrize(
    "text, reason",
    [
        (STEP + "-holds(jug(1),3,t).", "uses classical negation"),
        (STEP + ":- occurs(A,t), occurs(A,t-1).", "looks at occurs beyond the present move"),
    ],
)
def test_the_move_table_accepts_less(text, reason, lp):
    assert (reasons(lp(text)), reasons(lp(text), for_tiles=True)) == ([], [reason])


def test_the_shipped_rules_are_all_kept():
    problem = problem_of(Slide.parse("1 2/0 3"), variants=["line", "locked", "weighted", "wrap"])
    assert problem.relaxation(for_tiles=True).objections == []


def test_every_head_of_a_rule_is_lost_with_it(lp):
    text = STEP + "p(t) :- t > 3. p(t) ; q(t) :- t > 4. :- q(t)."
    assert len(problem_of(BOTTLES, variants=[lp(text)]).relaxation().set_aside) == 3
