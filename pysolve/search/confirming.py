"""A proposal becomes a plan only when clingo accepts it under the rules as the user wrote them."""

from pysolve.horizon.replay import accept
from pysolve.model.evidence import Found, Proposal
from pysolve.model.plan import PlanSet
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Contradiction


def confirmed(problem: Problem, proposal: Proposal) -> Found | None:
    found, is_exact = proposal
    if is_exact and not problem.replays_whole(found.plan.length):
        return found
    if problem.settings.enumerates and not is_exact:
        return None  # The other proposals might not be plans, so the loop has to count them.
    problem.reporter.doing("replaying the plan in clingo")
    real = accepted(problem, proposal)
    if real and (real.plan.cost == found.plan.cost or not problem.weighs_costs):
        return real
    if is_exact:
        raise Contradiction(f"the real rules refuse a plan from {found.by.phrase}")
    problem.reporter.trace("the real rules refuse the plan")
    return None


def accepted(problem: Problem, proposal: Proposal) -> Found | None:
    if problem.translation and not problem.prefix:
        return _as_written(problem, proposal)
    found = proposal.found
    plan = accept(problem, found.plan.actions)
    return plan and found._replace(plan=plan)


def _as_written(problem: Problem, proposal: Proposal) -> Found | None:
    from pysolve.horizon.written import accept_as_written, as_written, shown_plans

    found, translation = proposal.found, problem.translation

    def all_plans() -> PlanSet:
        if translation and translation.shows_only_actions and proposal.is_exact:
            return shown_plans(problem, found.all_plans())
        rules = as_written(problem, found.plan.length)
        rules.solve()
        return rules.all_plans()

    plan = accept_as_written(problem, found.plan.actions)
    return plan and Found(plan, found.by, all_plans)
