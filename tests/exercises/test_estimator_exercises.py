"""The exercises on the BIM and BM25 have the answers that the real models give."""

import numpy as np
import pytest

from explorer.estimators.bim import BIM
from explorer.estimators.bm25 import BM25
from explorer.estimators.index import build_index
from explorer.estimators.query import parse_query
from explorer.exercises.catalogue import LATEST


@pytest.mark.parametrize("name", ["bim-weight", "bm25-score"])
@pytest.mark.parametrize("learner", "abcde")
def test_the_answer_is_the_score_of_the_first_document_with_the_word(name, learner):
    question = LATEST[name].variant("tests", learner)
    g = question.givens
    texts = ["owl " * d.count + "tree " * ((d.length or 9) - d.count) for d in g.documents]
    relevant = tuple(np.flatnonzero(g.column("grade")).tolist())
    model = BIM(relevant) if name == "bim-weight" else BM25()
    holders, scores = model.scores(build_index(g.labels, texts), parse_query("owl"))
    assert question.value == pytest.approx(scores[np.argmin(holders)])
