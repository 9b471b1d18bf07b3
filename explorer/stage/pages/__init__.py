"""Each page's stage. A module is loaded when its page is first opened."""

from importlib import import_module
from typing import Any

from explorer.stage.stage import Stage

# A stage that has its page's name keeps its scenario in that page's address.
STAGES = {
    "learn": "..lesson.stage.LessonStage",  # a layer above, so it is only named here
    "present": "..room.present.PresentStage",
    "join": "..room.join.JoinStage",
    "first-puzzle": "home.FirstPuzzle",
    "second-puzzle": "home.SecondPuzzle",
    "orderings": "orderings.OrderingsStage",
    "costs": "costs.CostsStage",
    "diversity": "diversity.DiversityStage",
    "metrics": "metrics.MetricsStage",
    "assumptions": "assumptions.AssumptionsStage",
    "estimators": "estimators.EstimatorsStage",
    "runs": "runs.RunsStage",
    "stopping": "stopping.StoppingStage",
    "workshop": "workshop.WorkshopStage",
    "challenges": "challenges.ChallengesStage",
}


def stage_class(name: str) -> type[Stage[Any]]:
    module, _, kind = STAGES[name].rpartition(".")
    found: type[Stage[Any]] = getattr(import_module(f".{module}", __name__), kind)
    return found
