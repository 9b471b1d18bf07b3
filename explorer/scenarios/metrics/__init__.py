"""The metrics page: rankings whose relevance is known, and the measures of them."""

from explorer.scenarios.metrics.examples import EXAMPLES, START
from explorer.scenarios.metrics.model import GAINS, IDEALS, Metrics, Query, read
from explorer.scenarios.metrics.solve import Result, by_query, solve

__all__ = [
    "EXAMPLES",
    "GAINS",
    "IDEALS",
    "START",
    "Metrics",
    "Query",
    "Result",
    "by_query",
    "read",
    "solve",
]
