"""The panels above every page's content: its tools, and where its numbers came from."""

import re
from typing import Any

from explorer.scenarios import codec
from explorer.stage import controls, parts
from explorer.stage.commands import TOO_LARGE_FOR_A_LINK, LoadExample
from explorer.stage.parts import Part, Parts
from explorer.stage.stage import Panel, Stage


def caption(stage: Stage[Any]) -> Parts:
    part = parts.plain(stage.caption, "steady")
    if name := re.match("From the example “.*?”", stage.caption):  # the rest tells how it ends
        part.hidden = {"text": f"{name[0]}."}
    return [part]


def more(*items: Part | None) -> Part:
    """The menu beside a page's title, which ends with Lecture."""
    return parts.disclosure(
        "More", Part("group", {"look": "listed"}, [*items, Part("lecture", {})])
    )


def panels(*own: Panel, upload: str = "Your data", folded: bool = True) -> dict[str, Panel]:
    """These two and a page's own, by their functions' names. A ``folded`` upload is under More."""

    def tools(stage: Stage[Any]) -> Parts:
        scenario = stage.scenario
        examples = {example.name: LoadExample(example.name) for example in stage.examples}
        name = f"{scenario.page}.json"
        menu = more(
            controls.dialog_button(upload) if folded else None,
            controls.download("Save", name, "application/json", lambda: codec.to_json(scenario)),
            controls.copy_link() if stage.link() else None,
            controls.embed() if stage.link() else None,
        )
        row = parts.row(
            None if stage.link() else parts.plain(TOO_LARGE_FOR_A_LINK, "small"),
            controls.menu("Examples", examples) if examples else None,
            None if folded else controls.dialog_button(upload),
            menu,
        )
        return [row]

    return {panel.__name__: panel for panel in (tools, caption, *own)}
