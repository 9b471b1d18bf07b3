"""The metrics page: homework comes out right, and edits land on the query that they name."""

import json

import pytest

from explorer.scenarios import codec, metrics
from tests.stage.player import Player

GRADES = "Grades, from the top"


def example(name):
    player = Player("metrics")
    player.send({"type": "LoadExample", "name": name})
    return player


def queries(player):
    return {query.name: query.documents.values[0] for query in player.scenario.queries}


def test_grades_and_names_that_arrive_after_a_switch_go_where_they_were_typed():
    player = example("Three queries")
    grades, name = (
        player.find("field", label)[0]["edit"] for label in (GRADES, "This query's name")
    )
    player.press("New query")
    player.send(grades | {"value": "1 1"})
    player.send(name | {"value": "First"})
    assert list(queries(player)) == ["First", "Query 2", "Query 3", "Query 4"]
    assert (queries(player)["First"], queries(player)["Query 4"]) == ((1, 1), (1, 0, 1, 0, 0))


def test_a_delete_sent_twice_takes_one_query_and_the_others_keep_their_ids():
    player = example("Three queries")
    delete = player.find("button", "Delete this query")[0]["edit"]
    player.set("Query", 2)
    third = player.find("field", GRADES)[0]["edit"]
    player.send(delete)
    player.send(delete)
    player.connect(new_server=True)
    player.send(third | {"value": "RN"})
    assert list(queries(player)) == ["Query 2", "Query 3"]
    assert queries(player)[player.scenario.query.name] == queries(player)["Query 3"] == (1, 0)


def test_ids_are_stored_only_where_they_are_not_the_positions():
    player = example("Three queries")
    player.press("New query")
    assert "ids" not in json.loads(player.download("Save"))["scenario"]
    player.set("Query", 1)
    player.press("Delete this query")
    assert codec.from_json(player.download("Save"), metrics.Metrics).ids == (0, 2, 3)


def test_nothing_of_the_sample_spoils_typed_grades():
    opening, blank = Player("metrics"), example("Three queries")
    blank.press("Start blank")
    assert blank.find("board")[0]["cards"] == []
    for player in opening, blank:
        player.set(GRADES, "RNRNNNNNRR")
        assert player.number("AP") == "0.6000"
    assert blank.number("R@10") == "1.0000"


def test_two_systems_share_a_chart_and_have_no_map():
    player = example("A blank page")
    player.set(GRADES, "RNRNNNNNRR")
    player.press("Add a second system")
    player.set(GRADES, "NRNNRRNNNN")
    assert "System 1 counts 4 relevant documents and System 2 3" in player.text()
    player.set(GRADES, "NRNNRRRNNN")
    assert player.scenario.changed(current=0) == example("Two systems").scenario
    assert [player.number(f"System {n}: AP") for n in (1, 2)] == ["0.6000", "0.4929"]
    first, second, _ = player.find("chart")[0]["figure"]["data"]
    assert (first["y"][:3], second["y"][:3]) == ([1, 0.5, 2 / 3], [0, 0.5, 1 / 3])
    assert "MAP =" not in player.text()
    assert player.find("table", "Both systems")[0]["columns"][0] == ["System 1", "System 2"]
    player.press("Delete this system")
    assert "MAP = " in player.text()


def test_f_beta_and_the_eleven_points():
    def formula(start):
        return next(f["latex"] for f in player.find("formula") if f["latex"].startswith(start))

    player = example("Precision and recall")
    assert formula("F_{2}").endswith("= 0.4082")
    player.set("β", 0.5)
    assert formula("F_{0.5}").endswith("= 0.4348")
    player = example("Relevant documents never found")
    assert formula(r"\text{11-point").endswith("= 0.4295")
    [chart] = (c for c in player.find("chart") if c["name"] == "interpolated-precision")
    levels = [1, 1, 1, 4 / 11, 4 / 11, 4 / 11, 1 / 3, 0.3, 0, 0, 0]
    assert chart["figure"]["data"][1]["y"] == pytest.approx(levels)
