"""The ranks that the measures see, once ties are broken and the rankings cut and thinned."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.evaluation.conventions import Conventions
from explorer.evaluation.placement import Placement
from explorer.measures.rankings import Bools, Ints, places_in_groups


@dataclass(frozen=True)
class Ranks:
    """An entry for each judged document retrieved, by judged query and then by tie."""

    lengths: Ints  # of each judged query's ranking
    pair: Ints
    tie_start: Ints
    tie_size: Ints
    rank: Ints  # ties go in file order if the conventions say so, or else by falling id

    @classmethod
    def of(cls, placement: Placement, conventions: Conventions) -> "Ranks":
        """As in trec_eval, the cut comes before unjudged documents are dropped."""
        placed, judgments, code = placement.placed, placement.judgments, placement.judged_code
        lengths = np.zeros(len(judgments.queries), np.int64)
        lengths[code[code >= 0]] = placement.lengths[code >= 0]
        rank = placed.by_file if conventions.ties == "file" else placed.by_id
        ranks = cls(lengths, placed.pair, placed.tie_start, placed.tie_size, rank)
        if conventions.max_retrieved and conventions.max_retrieved < int(lengths.max()):
            ranks = ranks._cut(conventions.max_retrieved)
        if conventions.unjudged == "drop":
            ranks = ranks._where(judgments.grade[ranks.pair] >= 0)
            ranks = ranks._closed_up(judgments.query[ranks.pair])
        return ranks

    def _where(self, keep: Bools) -> "Ranks":
        columns = (self.pair, self.tie_start, self.tie_size, self.rank)
        return Ranks(self.lengths, *(column[keep] for column in columns))

    def _cut(self, depth: int) -> "Ranks":
        top = self._where(self.rank <= depth)
        sizes = np.minimum(top.tie_size, depth - top.tie_start + 1)
        return replace(top, lengths=np.minimum(self.lengths, depth), tie_size=sizes)

    def _closed_up(self, query: Ints) -> "Ranks":
        """Rankings of these documents alone."""
        places = places_in_groups(query) + 1
        ahead = places_in_groups((query << 32) + self.tie_start)
        tie = np.cumsum(ahead == 0) - 1
        rank = np.empty_like(places)
        rank[np.argsort((query << 32) + self.rank, kind="stable")] = places
        lengths = np.bincount(query, minlength=len(self.lengths))
        return Ranks(lengths, self.pair, places - ahead, np.bincount(tie)[tie], rank)
