"""The teacher's manual says what the code does."""

import re
from pathlib import Path

import pytest

from explorer.exercises.catalogue import LATEST, PLANS
from explorer.exercises.sets import read_set

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "\n".join((DOCS / name).read_text("utf-8") for name in ("exercises.md", "teaching.md"))


def section(heading):
    return MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]


@pytest.mark.parametrize(
    ("heading", "plan"), [("A 90-minute plan", "90 minutes"), ("A half-day plan", "Half a day")]
)
def test_a_plan_names_the_exercises_of_its_button(heading, plan):
    assert tuple(re.findall(r"`(.+?)`", section(heading))) == PLANS[plan]


def test_the_table_lists_every_exercise_with_its_mistakes():
    for e in LATEST.values():
        question = e.variant("", "")
        mistakes = ", ".join(sorted(mistake.code for mistake in question.mistaken))
        cells = [f"`{e.id}`", e.topic, e.level, question.kind, mistakes, ", ".join(e.takes)]
        assert f"| {' | '.join(cells)} |" in section("The built-in exercises")


def test_the_sample_set_loads():
    sample = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert [e.id for e in read_set(sample.encode()).exercises] == ["cost-threshold", "shelf"]
