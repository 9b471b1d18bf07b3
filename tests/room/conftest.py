import pytest

from explorer.room import database


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(database.DATA_VARIABLE, str(tmp_path / "data"))
    return tmp_path / "data"
