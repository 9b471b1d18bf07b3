"""The workshop's exercises as the lesson sets them: with titles, and with easy numbers."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from explorer.exercises.catalogue import RELEASED
from explorer.exercises.exercise import Exercise
from explorer.exercises.givens import Givens

E_BIKES = (
    *("Range in winter", "Battery care", "Choosing a charger", "Flying with a battery"),
    *("Cheap batteries, tested", "Storing a bike", "Riding in rain", "Recycling old cells"),
    *("Fitting a second battery", "What a warranty covers"),
)


def retold(name: str, *hints: str, titles: Sequence[str] = E_BIKES) -> Exercise:
    """In a title, ``{meaning}`` stands for what the document is about.

    Stored answers are marked afresh, so a step whose numbers or titles change needs a new id.
    """
    exercise = RELEASED[name, 1]

    def renamed(givens: Givens) -> Givens:
        meanings = givens.intents or ("",)
        about = [meanings[row.index(max(row))].capitalize() for row in givens.rows]
        labels = (title.format(meaning=m) for title, m in zip(titles, about, strict=False))
        return givens.with_column("label", labels)

    def easy(givens: Givens) -> bool:
        """Whether two decimals are all that the working needs."""
        return exercise.keep(givens) and all(
            isclose(line.value, round(line.value, 2)) for line in exercise.pose(givens).working
        )

    return replace(
        exercise,
        draw=lambda dice: renamed(exercise.draw(dice)),
        keep=easy,
        hints=hints or exercise.hints,
    )
