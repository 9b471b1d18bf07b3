"""The orderings page: any order against the order by falling probability."""

from explorer.scenarios.orderings.examples import EXAMPLES, FOUR_DOCUMENTS
from explorer.scenarios.orderings.model import Orderings, read
from explorer.scenarios.orderings.solve import (
    ProofStep,
    Result,
    mixture,
    other_measures,
    proof,
    solve,
    table,
)

__all__ = [
    "EXAMPLES",
    "FOUR_DOCUMENTS",
    "Orderings",
    "ProofStep",
    "Result",
    "mixture",
    "other_measures",
    "proof",
    "read",
    "solve",
    "table",
]
