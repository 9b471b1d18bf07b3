"""The assumptions page: experiments that break the assumptions of the PRP's proof."""

from explorer.scenarios.assumptions.examples import EXAMPLES
from explorer.scenarios.assumptions.model import Assumptions
from explorer.scenarios.assumptions.solve import Result, solve

__all__ = ["EXAMPLES", "Assumptions", "Result", "solve"]
