"""The Runs page's frozen samples open whole. They never change: a new format adds new ones."""

import json
from pathlib import Path

import pytest

from explorer.files.source import open_source
from explorer.scenarios.runs import Runs, judges, judging, saving
from explorer.scenarios.runs.solve import Solver

HERE = Path(__file__).parent
SAVED = (HERE / "comparison-v1.json").read_bytes()


def from_file():
    return saving.from_file(open_source(SAVED))


def from_browser():
    """The sample is a browser's local storage, while an example is on show."""
    kept = json.loads((HERE / "comparison-in-browser-v1.json").read_bytes())
    pieces = (kept[f"ranking-explorer-kept-{piece}-runs"] for piece in ("snapshot", "attachment"))
    opened = saving.from_browser(*pieces)
    assert opened.example == "Segments"
    return opened.with_own(opened.own)


@pytest.mark.parametrize("opening", [from_file, from_browser])
def test_nothing_stored_is_lost_or_changed(opening):
    stored, saved = json.loads(SAVED), json.loads(saving.to_file(opening()))
    assert saved["choices"].items() >= stored["choices"].items()
    for old, new in zip(stored["files"], saved["files"], strict=True):
        assert new.items() >= old.items()  # the digest of its content among them
    assert (saved["repeats"], saved["parent"]) == ("first", "#")


@pytest.mark.parametrize("opening", [from_file, from_browser])
def test_the_samples_mean_what_they_meant(opening):
    opened = opening()
    found = Solver().solve(opened).study
    means = {name: entry.mean for name, entry in found.entries.items()}
    assert means == pytest.approx({"old.run": (2 + 1) / 6, "new.csv": (3 + 1) / 6})
    assert found.segments["French"].pairs[0].difference == 0
    assert judges.agreed(opened).pairs == 4
    assert opened.files.queries.by_id["hiboux"] == "où nichent les hiboux"
    assert [file.name for file in opened.files.held] == ["broken.run"]
    assert judging.merged_file(opened)[1].decode() == (
        "owls 0 barn 3\nowls 0 city 0\nowls 0 snowy 2\nhiboux 0 café 2\nhiboux 0 nid 0\n"
        "owls 0 tawny 2\nhiboux 0 grand 3\nowls 0 elf 3\n"
    )


def test_each_example_that_could_be_saved_keeps_its_name():
    names = ["A clear win", "Too close to call", "Three runs", "Segments", "Two judges"]
    assert all(Runs(example=name).files.ready for name in [*names, "One run", "Subtopics"])
