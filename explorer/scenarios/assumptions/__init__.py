"""The assumptions page: experiments that break the assumptions of the PRP's proof."""

from explorer.scenarios.assumptions.examples import EXAMPLES, START
from explorer.scenarios.assumptions.model import Assumptions
from explorer.scenarios.assumptions.solve import Result, solve

__all__ = ["EXAMPLES", "START", "Assumptions", "Result", "solve"]
