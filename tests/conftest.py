import os

import pytest

# The tests start hundreds of Python processes, each of which would otherwise compile Kabe anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test may need, so there a skip means that the set-up is broken."""
    report = yield
    if report.skipped and os.environ.get("KABE_REQUIRE_ALL_TESTS") == "1":
        report.outcome = "failed"
        report.longrepr = f"skipped although KABE_REQUIRE_ALL_TESTS is set: {report.longrepr}"
    return report
