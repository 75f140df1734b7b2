"""Running single pytest items in a session that stays open, in a judge or in a worker."""

import os
from typing import Any

import pytest

_UNUSED_PLUGINS = """terminal cacheprovider faulthandler unraisableexception threadexception
    stepwise junitxml pastebin doctest debugging setuponly setupplan"""
_OPTIONS = ["--assert=plain", "--noconftest", "--disable-plugin-autoload", "-s", "-c", os.devnull]


def pytest_options(*also_unused: str) -> list[str]:
    unused = (*_UNUSED_PLUGINS.split(), *also_unused)
    return [*_OPTIONS, *(option for name in unused for option in ("-p", f"no:{name}"))]


class ItemRunner:
    """A plug-in."""

    def __init__(self) -> None:
        self._errors: list[BaseException | None] = []

    def error_of(self, item: pytest.Item) -> BaseException | None:
        """Run it. None if it passes."""
        self._errors = []
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        if not self._errors:
            return AssertionError("the test never ran")
        return next(filter(None, self._errors), None)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Note the outcome, and spare pytest the work of formatting a traceback."""
        if call.excinfo or call.when == "call":
            self._errors.append(call.excinfo.value if call.excinfo else None)
        facts: Any = "skipped" if call.excinfo else "passed", None, call.when
        return pytest.TestReport(item.nodeid, ("", None, ""), {}, *facts)
