"""What a page shows before Python has started: its stage's own first reply."""

import json
import time
from typing import Any

from explorer.lesson.course import ORDER
from explorer.stage import visit


def views(route: str, panels: list[str], link: str = "") -> dict[str, dict[str, Any]]:
    """The parts of each panel, for a browser that has stored nothing."""
    connection = visit.Connection()
    shown: dict[str, dict[str, Any]] = {name: {} for name in panels}
    edits = [(route, {"type": "OpenLink", "link": link})] if link else []

    def exchange(**more: object) -> None:
        entries = [{"number": n, "stage": s, "edit": e} for n, (s, e) in enumerate(edits, 1)]
        message = json.dumps({"number": 1, "edits": entries, "panels": panels, **more})
        answer = connection.answer(visit.read(message)).decode()
        if visit.FAULT in answer:
            raise RuntimeError(f"The page {route} cannot be drawn.")
        reply = json.loads(answer)
        for name, changes in reply["panels"].items():
            shown[name] = {k: part for k, part in (shown[name] | (changes or {})).items() if part}
        if reply["working"]:
            time.sleep(0.02)
            exchange()

    exchange(hello={"token": "", "snapshots": {}})
    edits += [
        (name.partition("/")[0], {"type": "ReadProgress", **data, "receipt": "-", "text": ""})
        for name, parts in shown.items()
        for kind, data, _ in parts.values()
        if kind == "storage"
    ]
    exchange()
    return shown


def of_each_step(route: str, panels: list[str]) -> dict[str, bytes]:
    return {
        f"opening/{route}/{step}.json": json.dumps(views(route, panels, f"at={step}")).encode()
        for step in ORDER
    }
