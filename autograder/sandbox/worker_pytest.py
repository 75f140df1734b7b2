"""An open pytest session, which holds no test, for the workers of a homework that needs one.

Starting it takes longer than most tests, so the fork server does so once, by loading this module.
"""

from typing import Any

import pytest
from _pytest.config import _prepareconfig

from autograder.sandbox.pytest_plugin import ItemRunner, pytest_options


def _open_session(runner: ItemRunner) -> pytest.Session:
    """By the first steps of `pytest.main`, which has no way to leave its session open."""
    config = _prepareconfig([*pytest_options(), "-W", "ignore"], [runner])
    config._do_configure()
    session = pytest.Session.from_config(config)
    config.hook.pytest_sessionstart(session=session)
    logging: Any = config.pluginmanager.get_plugin("logging-plugin")
    logging.log_file_handler.close()  # or every worker would inherit an open file
    return session


RUNNER = ItemRunner()
SESSION = _open_session(RUNNER)
