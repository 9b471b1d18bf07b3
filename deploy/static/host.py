"""The stage's host in the site's worker. This file runs in Pyodide."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from explorer.errors import InputError
from explorer.files.columns import UnclearColumn, doubts
from explorer.files.source import open_source
from explorer.scenarios import codec
from explorer.stage import visit
from explorer.stage.commands import Upload

_IN_THE_APP = "That needs the full app. This site's menu says how to get it."
_LEFT_OUT = {
    **dict.fromkeys(("pandas", "scipy", "sklearn", "pyarrow", "jinja2", "segno"), _IN_THE_APP),
    **dict.fromkeys(("Stemmer", "stopwords", "dateutil", "rispy"), _IN_THE_APP),
    "openpyxl": "Excel files need the full app. Copy the cells, and paste them here.",
    "chardet": "This file is not text in UTF-8. Copy its cells, and paste them here.",
}
_connection = visit.Connection()
_upload: Upload | None = None  # held until it is claimed


class LeftOut:
    """An import finder, which turns the want of a library into a refusal that a visitor can use."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in _LEFT_OUT:
            raise InputError(_LEFT_OUT[name])


def _no_folder(*_: object, **__: object) -> NoReturn:
    raise InputError("A room needs the full app. The menu at Home says how to get it.")


def start() -> None:
    folders = sys.modules["platformdirs"] = ModuleType("platformdirs")  # where rooms are kept
    vars(folders)["user_data_path"] = _no_folder
    sys.meta_path.insert(0, LeftOut)


def answer(message: str) -> str:
    return _connection.answer(visit.read(message)).decode()


def offer(ticket: str, name: str, content: Any, anyway: bool) -> None:
    """Keep a file or a paste for the edit that claims it. A doubt is refused unless ``anyway``."""
    global _upload
    data = bytes(content)

    def load(stage: Any) -> None:
        source, now = open_source(data, name), stage.scenario
        read = getattr(import_module(f"explorer.scenarios.{now.page}"), "read", None)
        if read is None or codec.is_scenario(source):
            stage.load(codec.from_json(source.content(), type(now), name), f"From {name}.")
            return
        try:
            loaded, notices, reading = read(now, source, {})
        except UnclearColumn as question:
            advice = f"Head the right one “{question.role}”, or leave the others out."
            raise InputError(f"{question} {advice}") from None
        if (doubtful := doubts(notices)) and not anyway:
            raise InputError(f"{doubtful[0].message} Nothing has been replaced yet.")
        stage.load(loaded, " ".join([f"From {reading}", *(n.message for n in notices)]))

    _upload = Upload(load, ticket)
