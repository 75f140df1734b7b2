"""Why a test failed, in words for the student or for the author."""

import re
import traceback

from autograder.judge.suite import Unanswered
from autograder.judge.worker_handle import WorkerLost
from autograder.results import printable
from autograder.sandbox.rpc import was_raised_remotely


def full_cause(error: BaseException | None) -> str:
    frames = traceback.extract_tb(error.__traceback__ if error else None)
    places = [f" in {f.filename}, line {f.lineno}" for f in frames if f.filename.startswith("<")]
    return f"{error!r}{''.join(places[-1:])}"


def missing_quotes(error: BaseException | None, answer: str) -> str:
    """Advice for an answer such as `choice = C`, which leaves its variable undefined."""
    line = rf"^{re.escape(str(error))} *= *([A-Za-z]\w{{0,30}}) *(?:#.*)?$"
    typed = re.search(line, answer, re.MULTILINE) if isinstance(error, Unanswered) else None
    return f' An option is text, so it needs quotes: {error} = "{typed[1]}".' if typed else ""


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
    return f"Your code raised {type(error).__name__} on this test's hidden input."
