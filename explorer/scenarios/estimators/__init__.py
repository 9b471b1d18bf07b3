"""The estimators page: one query, ranked by four models."""

from explorer.scenarios.estimators.examples import COFFEE, EXAMPLES
from explorer.scenarios.estimators.loading import read
from explorer.scenarios.estimators.model import Estimators
from explorer.scenarios.estimators.solve import Result, solve

__all__ = ["COFFEE", "EXAMPLES", "Estimators", "Result", "read", "solve"]
