import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Servers that the tests start inherit this, so no test touches the user's own rooms.
_ROOMS = tempfile.TemporaryDirectory(prefix="ranking-explorer-rooms-")
os.environ["RANKING_EXPLORER_DATA"] = _ROOMS.name

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of public test collections, which the repository does not carry."""
    if not DATA.is_dir():
        pytest.skip("the public test collections are not in ../shared/data")
    return DATA


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


def _refuse_skip(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr}"
    return report
