"""Screening files as reviewers keep them. Each folder's expected.json says why it is a trap."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from explorer.cli import main
from tests.stopping.screening import codes, passed

CHECKS = [
    pytest.param(path.parent, check, id=f"{path.parent.name}-{number}")
    for path in sorted(Path(__file__).parent.glob("cases/*/expected.json"))
    for number, check in enumerate(json.loads(path.read_text())["checks"])
]


@pytest.mark.parametrize(("folder", "check"), CHECKS)
def test_case(folder, check, monkeypatch):
    monkeypatch.chdir(folder)
    result = CliRunner().invoke(main, [*check["call"], "--format", "json"])
    assert result.exit_code == 0, result.stderr
    answer = json.loads(result.stdout)
    if "passes" in check:
        assert passed(answer) == check["passes"]
    if "p_value" in check:
        assert answer["tested_recall"]["p_value"] == pytest.approx(check["p_value"], abs=1e-6)
    assert check.get("counts", {}).items() <= answer.items()
    assert set(check.get("notices", ())) <= codes(answer)
    if code := check.get("error_or_notice"):
        (message,) = (n["message"] for n in answer["notices"] if n["code"] == code)
        assert all(word in message for word in check["naming"])
