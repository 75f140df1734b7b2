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
    frames = traceback.extract_tb(error.__traceback__ if error else None)
    places = [f" in {f.filename}, line {f.lineno}" for f in frames if f.filename.startswith("<")]
    return f"{error!r}{''.join(places[-1:])}"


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
    return f"Your code raised {type(error).__name__} when this test called it."
