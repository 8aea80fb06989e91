"""The result of `compare` with several `--rules`."""

from dataclasses import dataclass

from pysolve.report.comparison import Comparison


@dataclass(kw_only=True, repr=False, eq=False)
class EncodingComparison(Comparison):
    """One puzzle under several encodings, each in the plain loop. A row is named after its file."""

    _heading = "encoding"

    @property
    def status(self) -> str:
        """If the encodings disagree, that is no fault of the program."""
        if any(run.status == "error" or run.replayed is False for run in self.solvers):
            return "error"
        return super().status if self.agree else "compared"

    @property
    def verdict(self) -> str:
        if self.status == "compared":
            return "The encodings give different answers; `pysolve diff` shows where they part."
        if len(self.finished) < 2 or not self.agree:
            return super().verdict
        fastest = min(self.finished, key=lambda run: run.seconds or 0)
        return f"{super().verdict} The fastest was {fastest.name}."
