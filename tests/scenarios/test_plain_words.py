"""Sentences and chart tables that tell a newcomer what the numbers are."""

from itertools import permutations

import numpy as np

from explorer.figures import estimators as figures
from explorer.scenarios import (
    estimators,
    orderings,
    puzzles,
)
from explorer.scenarios.estimators import working
from explorer.scenarios.stopping.calibration import calibrated
from explorer.scenarios.stopping.examples import SIX_SCORES, UNDER_WAY
from explorer.scenarios.stopping.wording import calibration


def test_the_first_puzzle_names_two_cards_that_are_the_wrong_way_round():
    start, p = orderings.FOUR_DOCUMENTS, {"D1": 0.2, "D2": 0.9, "D3": 0.5, "D4": 0.6}
    for order in permutations(range(4)):
        documents = start.documents.reordered(np.array(order))
        progress, names = puzzles.best_order(start.changed(documents=documents)), documents.names
        assert progress.solved == (order == (1, 3, 2, 0))
        if not progress.solved:
            lower, upper = (
                word for word in progress.sentence.replace(",", "").split() if word in p
            )
            assert p[lower] > p[upper] and names.index(lower) > names.index(upper)


def test_a_loss_on_the_labels_says_what_it_leaves_out():
    review = UNDER_WAY.listing.review
    unread = np.sum(np.isnan(review.labels) & (review.scores > 0.1))
    assert f"the {unread} unread" in calibration(calibrated(UNDER_WAY))
    assert "unread" not in calibration(calibrated(SIX_SCORES))


def test_the_table_of_a_scores_parts_has_a_row_for_each_document():
    split = working.split(estimators.solve(estimators.COFFEE), "bm25")
    table = figures.parts(split)["layout"]["meta"]
    assert table["names"] == ["Document", "coffee", "affect", "sleep"]
    assert table["rows"][1] == [split.names[1], *split.lifts[:, 1]]
