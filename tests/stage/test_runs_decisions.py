"""The runs page's decisions through its protocol: where to cut, and whether to ship."""

import plotly.graph_objects as go
import pytest

from explorer import advise_cutoff
from explorer.scenarios import costs
from tests.stage.player import Player
from tests.stage.test_runs import BM25, NEURAL, QRELS, give


def charts(player):
    return [go.Figure(data["figure"]) for data in player.find("chart")]


def test_the_dials_move_the_cut_and_the_query_opens_on_the_costs_page(data):
    qrels, run = (data / "trec-dl-2019" / n for n in ("qrels.dl19-passage.txt", "splade.run"))
    player = give(Player("runs", ["where_to_cut"]), judgments=[qrels], runs=[run])
    assert "end of the run" in player.text()
    player.set("Cost of a miss (C1)", 3)
    player.set("Least grade worth returning", 2)
    labels = ("Best k", "Loss at k", "Best threshold", "Loss at the threshold")
    assert list(map(player.number, labels)) == ["36", "147.88", "96686", "129.09"]
    stars = [figure.data[1] for figure in charts(player)[::2]]
    assert [star.x for star in stars] == [(36,), (96686,)]
    assert "1/(1+3) = 0.25" in player.text() and "probability is 0.231" in player.text()

    ticket = player.send(player.find("button")[0]["edit"])["go"]["ticket"]
    other = Player("costs")
    other.send({"type": "Claim", "ticket": ticket})
    assert (other.scenario.miss, len(other.scenario.documents)) == (3, 100)
    assert costs.solve(other.scenario).actual is not None

    player.set("Largest k", "10")
    assert player.number("Best k") == "10" and "would be 36" in player.text()


def test_each_run_can_be_cut_and_a_dial_that_stops_it_stays_in_reach():
    player = give(Player("runs", ["where_to_cut"]), judgments=[QRELS], runs=[BM25, NEURAL])
    for run in NEURAL, BM25:
        player.set("Run to cut", run.name)
        assert advise_cutoff(QRELS, run).verdict in player.text()
    player.set("Least grade worth returning", 4)
    assert "nothing to find" in player.text()
    player.set("Least grade worth returning", 1)
    player.set("Cost of a miss (C1)", 0)
    assert player.number("Best threshold") == "none" and len(charts(player)) == 4
    assert "both cost 0" in player.set("Cost of a false alarm (C0)", 0)["problem"]


def test_a_run_of_ranks_has_charts_for_k_alone():
    ranks = ("r.csv", "query,docid,rank\nbread,flour-types,1\n")
    player = give(Player("runs", ["where_to_cut"]), judgments=[QRELS], runs=[ranks])
    assert len(charts(player)) == 2 and not player.find("button")
    assert charts(player)[0].data[0].y == pytest.approx([30, 27])
