"""The runs page: people's own judgments and runs, scored and compared."""

from explorer.scenarios.runs.model import EXAMPLES, START, Runs
from explorer.scenarios.runs.solve import Result, Solver

__all__ = ["EXAMPLES", "START", "Result", "Runs", "Solver"]
