"""From a page's words to a score, and from a score to a probability."""

import re

import numpy as np

from explorer.figures import crowd, lesson
from explorer.figures.crowd import HELPED, PEOPLE, WAITING, WASTED, Group
from explorer.lesson.desk import Desk
from explorer.lesson.scenes.pages import people
from explorer.lesson.step import Facts, Shown
from explorer.scenarios import costs
from explorer.scenarios.base import Scenario
from explorer.scenarios.documents import Documents
from explorer.stage.parts import Number

QUERY = ("e-bike", "battery", "safety")
_TEXTS = {
    "Six battery safety checks": "Check your e-bike for safety before you ride. A swollen battery "
    "has no place on an e-bike.",
    "Charging safely at home": "Let the e-bike battery cool, then charge the battery where you "
    "can see it.",
    "Battery sale": "Battery deals! Buy a battery, get a battery free. Any battery, every "
    "battery, the best battery at the lowest battery price.",
}
_COUNTS = np.array(
    [
        [re.findall(r"[\w-]+", f"{title} {text}".lower()).count(word) for word in QUERY]
        for title, text in _TEXTS.items()
    ]
)
COUNTED = Desk(Documents.of(_COUNTS, _TEXTS), int(_COUNTS.max()))
RECORDS = Desk(Documents.of([0.1, 0.4, 0.7], ["Score 2", "Score 4", "Score 6"]), 1.0)


def _search() -> Scenario:
    """The estimators page needs a stemmer and pyarrow, so they load only on the way there."""
    from explorer.scenarios.estimators.collection import Corpus
    from explorer.scenarios.estimators.model import Estimators

    ids = tuple(f"page-{number}" for number in range(1, len(_TEXTS) + 1))
    return Estimators(" ".join(QUERY), corpus=Corpus(ids, tuple(_TEXTS), tuple(_TEXTS.values())))


def counting(desk: Desk) -> Shown:
    """The setting is the most that one word may count."""
    names, counts = desk.documents.names, desk.documents.matrix
    counted = np.minimum(counts, desk.setting)
    scores = counted.sum(axis=1)
    winners = [name for name, score in zip(names, scores, strict=True) if score == scores.max()]
    return Shown(
        facts=Facts(scores=scores, most=desk.setting, advert_last=scores[-1] < scores[:-1].min()),
        figure=lesson.word_counts(names, QUERY, counted, counts.sum(axis=1).max()),
        veiled=lesson.word_counts(names, QUERY, 0 * counted, counts.sum(axis=1).max()),
        numbers=[Number("Top result", winners[0] if len(winners) == 1 else "a tie")],
        explore=_search,
    )


def checking(desk: Desk) -> Shown:
    """The setting is the probability claimed for the highest score."""
    documents = desk.documents
    counts, (claimed,) = people(documents.matrix[:, 0]), people([desk.setting])
    groups, waiting = [], []
    for place, (name, count) in enumerate(zip(documents.names, counts, strict=True)):
        kinds = [(HELPED, count), (WASTED, PEOPLE - count)]
        groups.append(Group(place, name, f"{count} helped", kinds))
        waiting.append(Group(place, name, "?", [(WAITING, PEOPLE)]))
    title = "Past searches: a hundred people for each score"
    return Shown(
        facts=Facts(
            counts=counts, p=documents.matrix[:, 0], off=claimed - counts[-1], claim=desk.setting
        ),
        figure=crowd.several(title, groups),
        veiled=crowd.several(title, waiting),
        numbers=[
            Number("You promise to help", f"{claimed} in {PEOPLE}"),
            Number("The top score helped", f"{counts[-1]} in {PEOPLE}", "helped"),
        ],
        explore=lambda: costs.Costs(documents.reordered(range(len(documents))[::-1])),
    )
