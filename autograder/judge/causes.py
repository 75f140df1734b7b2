"""Why a test failed, in words for the student or for the author."""

import re
import traceback
from collections.abc import Collection
from difflib import get_close_matches

from autograder.judge.suite import Failure, Unanswered
from autograder.judge.worker_handle import WorkerLost
from autograder.results import printable
from autograder.sandbox.rpc import was_raised_remotely


def full_cause(error: BaseException | None) -> str:
    """With the line of the test cell itself, since the author has never seen its number."""
    frames = traceback.extract_tb(error.__traceback__ if error else None)
    lines = [f" at: {f.line}" for f in frames if f.filename.startswith("<") and f.line]
    return f"{error!r}{''.join(lines[-1:])}"


def cause_for_author(failure: Failure) -> str:
    said = full_cause(failure.error)
    if failure.refused:
        said += f". The test did what cannot cross the channel: {'; '.join(failure.refused)}"
    return said


def why_undefined(name: str, answer: str, asked: Collection[str]) -> str:
    """What the answer's text shows: `choice = C` with no quotes, or a name that is nearly right."""
    line = rf"^{re.escape(name)} *= *([A-Za-z]\w{{0,30}}) *(?:#.*)?$"
    if "assert_choice" in asked and (typed := re.search(line, answer, re.MULTILINE)):
        return f'An option is text, so it needs quotes: {name} = "{typed[1]}".'
    defined = re.findall(r"^(?:def +|(?=\w+ *=))(\w{1,60})", answer, re.MULTILINE)[:200]
    if name not in defined and (near := get_close_matches(name, {*defined} - {*asked}, 1, 0.8)):
        return f"Your notebook defines `{near[0]}`, but the question asks for `{name}`."
    return ""


def cause(error: BaseException | None) -> str:
    """Never the error's own message, which may quote a hidden input."""
    if isinstance(error, Unanswered):
        return f"Your notebook does not define {error}. The answer is blank, misnamed or fails."
    if isinstance(error, WorkerLost):
        return f"Your code {error}."
    if isinstance(error, NotImplementedError):
        return "Your code still raises NotImplementedError."
    if not was_raised_remotely(error):
        if isinstance(error, AssertionError) or not isinstance(error, Exception):
            return printable(str(getattr(error, "reason", "")), 2000)
        return "The test could not use your answer. Check its form against the question."
    if isinstance(error, NameError):
        return "Your code uses a name that is not defined, or a package that is not allowed."
    if isinstance(error, PermissionError):
        return "Your code used a library call, a file or a program that is not allowed here."
    if isinstance(error, AttributeError) and _test_names(error.name, error):
        return f"The test asks your object for `{error.name}`, and does not get it."
    return f"Your code raised {type(error).__name__} when this test called it."


def _test_names(name: str | None, error: BaseException) -> bool:
    """A name that the test only passed on may have come from the student's code."""
    codes = (frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(name in code.co_names for code in codes if code.co_filename.startswith("<"))
