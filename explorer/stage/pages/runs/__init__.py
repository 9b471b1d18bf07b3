"""The stage of the runs page."""

from explorer.stage.pages.runs.stage import RunsStage

__all__ = ["RunsStage"]
