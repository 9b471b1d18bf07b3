"""The costs page: where to stop, and what goes wrong when a score is not a probability."""

from explorer.scenarios.costs.examples import EQUAL, EXAMPLES, PRESETS, START
from explorer.scenarios.costs.model import SCALES, Costs, read
from explorer.scenarios.costs.solve import Rescored, Result, rescored, solve

__all__ = [
    "EQUAL",
    "EXAMPLES",
    "PRESETS",
    "SCALES",
    "START",
    "Costs",
    "Rescored",
    "Result",
    "read",
    "rescored",
    "solve",
]
