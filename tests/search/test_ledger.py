"""Evidence, the checks on it, and what happens when a search lies."""

from math import inf

import pytest
from support import BOTTLES, STEP, run_job

from pysolve.model.evidence import (
    HORIZON_LOOP,
    PARITY,
    STATE_SEARCH,
    Bound,
    CostBound,
    Found,
    LengthParity,
    NoPlan,
    OutOfSteps,
    Proposal,
)
from pysolve.model.plan import Plan
from pysolve.search.ledger import Contradiction, Ledger
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Solve

BEST = ("pour(1,3)", "pour(3,2)", "pour(2,1)", "pour(3,2)", "pour(1,3)", "pour(3,2)", "pour(2,1)")


def found(*costs, steps=None):
    return Found(Plan(steps or ("go",) * len(costs), (), costs), STATE_SEARCH, None)


def ledger_of(*evidence, **settings):
    ledger = Ledger(**settings)
    for each in evidence:
        ledger.add(each)
    return ledger


def test_a_bound_only_rises_and_keeps_its_first_source():
    ledger = Ledger()
    assert (ledger.lower_bound, ledger.proved_by, ledger.is_settled) == (0, None, False)
    assert ledger.add(Bound(3, HORIZON_LOOP)) and not ledger.add(Bound(3, STATE_SEARCH))
    assert (ledger.lower_bound, ledger.proved_by, ledger.is_optimal) == (3, HORIZON_LOOP, False)


def test_parity_rounds_bounds_up():
    assert ledger_of(Bound(3, PARITY), LengthParity(0)).lower_bound == 4
    assert ledger_of(LengthParity(1), Bound(4, PARITY)).lower_bound == 5
    assert ledger_of(LengthParity(1), Bound(5, PARITY)).lower_bound == 5


def test_a_plan_is_optimal_only_at_the_bound():
    ledger = ledger_of(Bound(1, HORIZON_LOOP), found(1, 1), found(1, 1, 1))
    assert (ledger.is_optimal, ledger.is_settled, ledger.proved_by) == (False, False, None)
    ledger.add(Bound(2, PARITY))
    assert (ledger.is_optimal, ledger.is_settled, ledger.proved_by) == (True, True, PARITY)
    assert ledger_of(found(1, 1), takes_any_plan=True).is_settled
    assert not ledger_of(takes_any_plan=True).is_settled


def test_the_cheapest_plan_needs_a_bound_on_costs():
    ledger = ledger_of(
        Bound(2, PARITY), found(1, 2, 2), found(2, 3), found(4, 4), weighs_costs=True
    )
    assert ledger.found.plan.costs == (2, 3) and not ledger.add(found(3, 2))
    assert ledger.add(CostBound(4, STATE_SEARCH)) and not ledger.is_optimal
    assert ledger.add(CostBound(5, HORIZON_LOOP)) and not ledger.add(CostBound(5, PARITY))
    assert (ledger.is_optimal, ledger.proved_by) == (True, HORIZON_LOOP)
    assert ledger_of(found(0), weighs_costs=True).is_optimal
    assert not ledger_of(found(1), weighs_costs=True).is_optimal


def test_a_proof_or_the_step_limit_settles_it():
    assert ledger_of(Bound(2, HORIZON_LOOP), NoPlan("", PARITY)).proved_by == PARITY
    assert ledger_of(NoPlan("", PARITY)).is_settled and ledger_of(OutOfSteps()).is_settled


@pytest.mark.parametrize(
    "other", [Bound(3, PARITY), LengthParity(1), CostBound(3, PARITY), NoPlan("", PARITY)]
)
def test_evidence_against_a_plan_is_a_contradiction(other):
    for evidence in ((other, found(1, 1)), (found(1, 1), other)):
        with pytest.raises(Contradiction):
            ledger_of(*evidence)


def solve_after(*evidence, **options):
    def faulty_search(_):
        yield from evidence

    schedule = Schedule((Turn(faulty_search, inf), Turn(Searches.horizon_loop, inf)))
    return run_job(Solve(schedule=schedule), BOTTLES, **options)


@pytest.mark.parametrize(
    "evidence",
    [
        [Bound(9, PARITY)],
        [Bound(2, PARITY), Proposal(found(1, 1, steps=BEST[:2]), is_exact=True)],
        [Bound(1, PARITY), Proposal(found(1, steps=("pour(3,1)",)), is_exact=True)],
    ],
)
def test_a_fault_is_loud_and_the_plain_loop_answers(evidence, lp):
    result = solve_after(*evidence, variants=[lp("edited.")])
    assert (result.length, result.optimal, result.found_by) == (7, True, "horizon-loop")
    assert "fault in itself" in result.warnings[0] and "fault in itself" in result.method


def test_a_route_under_fewer_rules_may_be_refused_in_silence():
    result = solve_after(Proposal(found(1, 1, steps=BEST[:2]), is_exact=False))
    assert (result.length, result.warnings) == (7, ())


def test_a_route_that_really_costs_more_is_no_plan_at_its_price(lp):
    options = {"variants": [lp(STEP + "cost(2,toll,t).")], "cheapest": True}
    route = found(*[1] * 7, steps=BEST)
    result = solve_after(Proposal(route, is_exact=False), **options)
    assert (result.cost, result.found_by, result.warnings) == (14, "horizon-loop", ())
    assert "fault in itself" in solve_after(Proposal(route, is_exact=True), **options).warnings[0]


def test_a_route_under_fewer_rules_cannot_count_the_plans():
    result = solve_after(Proposal(found(*[1] * 7, steps=BEST), is_exact=False), count=True)
    assert (result.found_by, result.plan_count) == ("horizon-loop", 1)


def test_the_states_of_a_route_are_decoded_from_its_answer_set(lp):
    route = Proposal(found(*[1] * 7, steps=BEST), is_exact=True)
    result = solve_after(Bound(7, PARITY), route, variants=[lp("edited.")])
    assert (result.found_by, result.proved_by) == ("state-search", "parity")
    assert result.states[-1] == (8, 0, 3)
