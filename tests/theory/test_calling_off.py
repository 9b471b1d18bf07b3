"""Long work ends at its next pass once nobody waits for it."""

from threading import Event

import numpy as np
import pytest

from explorer import best_order, diversify, expected, work
from explorer.measures.single import score_subtopics
from explorer.theory.expectation import as_goal
from explorer.theory.intents import as_model
from explorer.theory.simulation import simulate

TABLE = np.random.default_rng(0).random((40, 3))
WORK = {
    "expected": lambda: expected("AP", TABLE),
    "subsets": lambda: best_order("RR", TABLE[:8]),
    "search": lambda: best_order("RR", TABLE),
    "mmr": lambda: diversify("mmr", TABLE),
    "xquad": lambda: diversify("xquad", TABLE),
    "simulation": lambda: simulate(as_goal("RR"), as_model(TABLE)),
    "ideal ranking": lambda: score_subtopics("alpha_nDCG@5", TABLE > 0.5),
}


@pytest.mark.parametrize("name", WORK)
def test_it_can_be_called_off(name):
    signal = Event()
    with pytest.raises(work.CalledOff):
        work.until(signal, lambda: (signal.set(), WORK[name]()))
