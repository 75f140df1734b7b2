"""Starting the fork server and the judges, and stopping them again."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, chdir, closing, contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.classroom.context import ClassContext
from autograder.homework.homework import Homework
from autograder.homework.magics import plain_python
from autograder.homework.master import Master, Role, source_of
from autograder.homework.ordinary.master import OrdinaryHomework
from autograder.sandbox.launch import ONE_THREAD, equipped, fork_server
from autograder.sandbox.libraries import WORKER_PYTEST
from autograder.sandbox.policy import Sandbox

if TYPE_CHECKING:
    from autograder.judge.pool import Judges

_PYTEST = re.compile(r"\bpytest\b|def test\w*\(\s*\w")


def _given_code(master: Master) -> dict[str, str]:
    """As students have it, so it holds no secret."""
    return {cell.id: plain_python(source_of(cell.released)) for cell in master.having(Role.GIVEN)}


def _may_need_pytest(master: Master) -> bool:
    """For fixtures, marks or classes of tests."""
    return any(_PYTEST.search(cell.source) for cell in master.having(Role.TEST))


@contextmanager
def judges_for(homework: Homework, sandbox: Sandbox, count: int) -> Iterator["Judges"]:
    """Judges, and a fork server whose workers have the homework's packages and data files."""
    master = homework.master
    modules = master.rules.modules + [WORKER_PYTEST] * _may_need_pytest(master)
    sandbox = replace(sandbox, modules=modules, given=_given_code(master))
    with (
        equipped(sandbox, master.rules.packages, homework.files) as sandbox,
        fork_server(sandbox, count) as controls,
        chdir(sandbox.data) if sandbox.data else nullcontext(),  # tests read the files too
    ):
        # Set before numpy loads: forking is safe only without its threads.
        os.environ.update(ONE_THREAD, MPLBACKEND="agg")
        from autograder.judge.grader import Grader
        from autograder.judge.jobs import grade_item
        from autograder.judge.pool import Judges

        grader = Grader(master, homework.mistakes, sandbox.limits)
        draws = any("plt" in cell.reads for cell in master.having(Role.ANSWER))
        if count > 1 and draws and "matplotlib.pyplot" in sandbox.libraries.preloaded:
            import matplotlib.pyplot  # noqa: F401 - once, and not in each judge that draws
        with closing(Judges(grader, controls, grade_item)) as pool:
            yield pool


@contextmanager
def tested_judges(homework: Homework, sandbox: Sandbox, count: int) -> Iterator["Judges"]:
    """Judges that have given the master's own solutions full marks."""
    with judges_for(homework, sandbox, count) as pool:
        from autograder.judge.self_test import require_full_marks

        require_full_marks(pool, homework)
        yield pool


def class_judges(
    context: ClassContext, homework: Homework, sandbox: Sandbox, count: int
) -> AbstractContextManager["Judges"]:
    """Tested judges for a class's homework, of either kind."""
    if not isinstance(homework, OrdinaryHomework):
        return tested_judges(homework, sandbox, count)
    from autograder.judge.ordinary.startup import tested_ordinary_judges

    return tested_ordinary_judges(context, homework, sandbox, count)
