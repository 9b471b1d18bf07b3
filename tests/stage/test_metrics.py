"""Edits to queries land on the query that they name."""

import json

from explorer.scenarios import codec, metrics
from tests.stage.player import Player

GRADES = "Or type the grades: 3 2 0 1, or RNRN"


def queries(player):
    return {query.name: query.documents.values[0] for query in player.scenario.queries}


def test_grades_and_names_that_arrive_after_a_switch_go_where_they_were_typed():
    player = Player("metrics")
    grades, name = (
        player.find("field", label)[0]["edit"] for label in (GRADES, "This query's name")
    )
    player.press("New query")
    player.send(grades | {"value": "1 1"})
    player.send(name | {"value": "First"})
    assert list(queries(player)) == ["First", "Query 2", "Query 3", "Query 4"]
    assert (queries(player)["First"], queries(player)["Query 4"]) == ((1, 1), (1, 0, 1, 0, 0))


def test_a_delete_sent_twice_takes_one_query_and_the_others_keep_their_ids():
    player = Player("metrics")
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
    player = Player("metrics")
    player.press("New query")
    assert "ids" not in json.loads(player.download("Save"))["scenario"]
    player.set("Query", 1)
    player.press("Delete this query")
    assert codec.from_json(player.download("Save"), metrics.Metrics).ids == (0, 2, 3)
