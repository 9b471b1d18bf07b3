"""Reciprocal rank: one over the rank of the first relevant document."""

from explorer.measures.family import Family
from explorer.measures.hits import Hits, reciprocal

_HITS = Hits(weight=reciprocal, pays="first")

RECIPROCAL_RANK = Family(
    "RR",
    "One over the rank of the first relevant document.",
    _HITS.work,
    "optional",
    spellings=("MRR", "ReciprocalRank"),
    trec_name="recip_rank",
    yes_or_no=_HITS,
)
