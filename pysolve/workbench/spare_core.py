"""Whether the shipped core is added to some rules. That takes clingo, and so a solver process."""

from pysolve.model.job import RuleSet
from pysolve.model.reporter import Send


def needs_core(rules: RuleSet, send: Send) -> bool:
    from pysolve.rules.program import Program

    # A slip in an edit of the core must not take its tab away.
    blank = rules.core and rules.core._replace(text="")
    return blank in Program(rules._replace(core=blank)).sources
