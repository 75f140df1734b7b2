import os
from pathlib import Path

import pytest

os.environ["REGCOURSE_TOC"] = str(Path(__file__).resolve().with_name("whole_book.yml"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI must run everything, so there a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {report.longrepr[2]}"
    return report


def pytest_collection_modifyitems(items):
    def is_impossible(item):
        return "chromium_only" in item.fixturenames and item.callspec.params["browser"] == "firefox"

    items[:] = [item for item in items if not is_impossible(item)]
