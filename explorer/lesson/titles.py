"""The workshop's exercises, with titles for their documents in place of D1, D2, ..."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.exercises.catalogue import RELEASED
from explorer.exercises.exercise import Exercise
from explorer.exercises.givens import Givens

E_BIKES = (
    *("Range in winter", "Battery care", "Choosing a charger", "Flying with a battery"),
    *("Cheap batteries, tested", "Storing a bike", "Riding in rain", "Recycling old cells"),
    *("Fitting a second battery", "What a warranty covers"),
)


def titled(name: str, titles: Sequence[str] = E_BIKES, version: int = 1) -> Exercise:
    """In a title, ``{meaning}`` stands for what the document is about."""
    exercise = RELEASED[name, version]

    def renamed(givens: Givens) -> Givens:
        meanings = givens.intents or ("",)
        about = [meanings[row.index(max(row))].capitalize() for row in givens.rows]
        labels = (title.format(meaning=m) for title, m in zip(titles, about, strict=False))
        return givens.with_column("label", labels)

    return replace(exercise, draw=lambda dice: renamed(exercise.draw(dice)))
