"""The diversity page: a query with several meanings, on which the PRP order can fail."""

from explorer.scenarios.diversity.examples import EXAMPLES, JAGUAR
from explorer.scenarios.diversity.model import DIAL_FIELDS, MEASURES, Diversity, read
from explorer.scenarios.diversity.solve import Result, solve

__all__ = ["DIAL_FIELDS", "EXAMPLES", "JAGUAR", "MEASURES", "Diversity", "Result", "read", "solve"]
