"""The home page's two puzzles: how far each is from solved, and what to say."""

from dataclasses import dataclass

import numpy as np

from explorer.scenarios import diversity, orderings


@dataclass(frozen=True)
class Puzzle:
    value: float
    goal: float
    solved: bool
    sentence: str

    @property
    def tone(self) -> str:
        return "best" if self.solved else "yours"


def best_order(scenario: orderings.Orderings) -> Puzzle:
    result = orderings.solve(scenario)
    mix = orderings.mixture(scenario, result)
    p, names = scenario.documents.matrix[:, 0], scenario.documents.names
    upper = int(np.argmax(np.diff(p) > 0))
    sentence = (
        f"Not yet: {names[upper + 1]} is likelier than {names[upper]}, but comes after it."
        if result.loss
        else "Solved: likeliest first. That is the Probability Ranking Principle, and it is best "
        "wherever the reader stops."
    )
    return Puzzle(mix.yours, mix.best, not result.loss, sentence)


def serve_everyone(scenario: diversity.Diversity) -> Puzzle:
    result = diversity.solve(scenario)
    _, served = result.yours.at(scenario.k)
    solved = bool(np.isclose(served, 1))
    sentence = (
        "Solved, by breaking the rule: a less likely document went above a likelier one, because "
        "it serves other people."
        if solved
        else f"Likeliest first leaves {1 - served:.0%} of users with nothing in the top two."
    )
    return Puzzle(served, 1.0, solved, sentence)


def audience(scenario: diversity.Diversity, position: int) -> str:
    """Whom the document at ``position`` is for."""
    intent = int(np.argmax(scenario.model.relevance[position]))
    share = scenario.model.shares[intent]
    return f"relevant to the {share:.0%} who mean the {scenario.intents[intent]}"
