"""The regression gate: has any run's mean fallen too far below the baseline's?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from explorer.evaluation.significance import TIE
from explorer.evaluation.study import Pair
from explorer.evaluation.verdict import number
from explorer.text import listed
from explorer.theory.checks import as_number


@dataclass(frozen=True)
class Drop:
    run: str
    measure: str
    difference: float  # its mean minus the baseline's


def checked_margin(margin: object) -> float:
    return as_number(margin, "The margin", 0)


def drops(pairs: Mapping[str, Iterable[Pair]], margin: float) -> list[Drop]:
    """``pairs`` is by measure. A fall of exactly ``margin`` passes."""
    least = -checked_margin(margin) - TIE
    return [
        Drop(pair.run, measure, pair.difference)
        for measure, own in pairs.items()
        for pair in own
        if pair.difference < least
    ]


def in_words(found: list[Drop], margin: float) -> str:
    if not found:
        return f"The gate passes: no mean is more than {margin:g} below the baseline's."
    falls = [f"{drop.run} on {drop.measure} ({number(drop.difference, '+')})" for drop in found]
    return f"The gate fails. More than {margin:g} below the baseline: {listed(falls, 20)}."
