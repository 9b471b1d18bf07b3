"""Each page's stage. A module is loaded when its page is first opened."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from explorer.stage.stage import Stage

# A stage that has its page's name keeps its scenario in that page's address.
STAGES = {
    "learn": "..lesson.stage.LessonStage",  # a layer above, so it is only named here
    "present": "..room.present.PresentStage",
    "join": "..room.join.JoinStage",
    "first-puzzle": "home.FirstPuzzle",
    "second-puzzle": "home.SecondPuzzle",
    **{
        name: f"{name}.{name.title()}Stage"
        for _, name, _ in iter_modules(__path__)
        if name not in ("home", "labels")
    },
}


def stage_class(name: str) -> type[Stage[Any]]:
    module, _, kind = STAGES[name].rpartition(".")
    found: type[Stage[Any]] = getattr(import_module(f".{module}", __name__), kind)
    return found
