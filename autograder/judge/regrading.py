"""Which submissions are due for grading, because something that their result rests on changed."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from autograder.classroom.context import ClassContext
from autograder.code_digest import code_digest
from autograder.files import digest_of, write_whole
from autograder.gradebook.marks import read_marks
from autograder.gradebook.stored_results import Fingerprint, read_fingerprints
from autograder.homework.homework import Homework
from autograder.homework.magics import plain_python
from autograder.homework.master import Master, Role, source_of
from autograder.homework.ordinary.master import OrdinaryHomework
from autograder.results import Cause
from autograder.submissions.locating import work_digest

_PACKAGE = Path(__file__).parents[1]
# The code that decides a mark. A new file in these folders counts unless it is listed below.
_DECIDES_MARKS = (
    *("judge/**/*.py", "sandbox/**/*.py", "submissions/**/*.py", "names.py"),
    *("homework/master.py", "homework/ordinary/master.py", "homework/release_lines.py"),
    # The judge imports these; the rest of the kit counts as the master.
    *("homework/kit/runner.py", "homework/kit/calls.py"),
    *("homework/kit/source_text.py", "homework/kit/tables.py"),
)
_WORDING_ONLY = (
    *("judge/causes.py", "judge/diagnosis.py", "homework/kit/closeness.py", "homework/mistakes.py"),
    *("judge/listed_examples.py", "homework/kit/credit.py", "homework/kit/examples.py"),
    *("submissions/marker_notebook.py", "submissions/sanitise.py"),
)
_NO_EFFECT = ("judge/batch.py", "judge/regrading.py", "judge/self_test.py", "judge/verify.py")


@dataclass(frozen=True)
class Due:
    fingerprints: dict[str, Fingerprint]  # of everyone's work as it is now
    for_marks: list[str]  # their marks might change, so they are held back until graded
    for_feedback: list[str]  # those, and whoever's feedback might be worded differently


def find_due(
    context: ClassContext, homework: Homework, students: Iterable[str], *, everyone: bool = False
) -> Due:
    name = homework.name
    stored = {} if everyone else read_fingerprints(context.gradebook, name)
    libraries = homework.master.rules.added_to(context.course.libraries).versions()
    marks_code, wording_code = _grader_digests()
    tests = (
        homework.marks_digest
        if isinstance(homework, OrdinaryHomework)
        else _master_digest(homework.master)
    )
    shared = tests, context.settings.limits, marks_code
    data = digest_of(*homework.files.values())
    marks_from = repr((*shared, data, libraries, sys.version_info[:2])).encode()
    feedback_from = digest_of(homework.digest.encode(), wording_code.encode())
    due = Due({}, [], [])
    for student in students:
        work = work_digest(context.folder.submitted(student, name)).encode()
        now = due.fingerprints[student] = Fingerprint(digest_of(marks_from, work), feedback_from)
        then = stored.get(student)
        if then is None or then.marks != now.marks or not _is_whole(context, name, student):
            due.for_marks.append(student)
            due.for_feedback.append(student)
        elif then != now:
            due.for_feedback.append(student)
    return due


def _is_whole(context: ClassContext, name: str, student: str) -> bool:
    marks = read_marks(context.gradebook, name, student)
    if marks is None or marks.result is None:
        return False
    if marks.result.not_graded:
        return marks.result.not_graded.cause is not Cause.GRADER
    return not marks.not_graded and context.folder.autograded(student, name).exists()


def _master_digest(master: Master) -> str:
    """Prose, quick checks, comments and docstrings earn nothing, so they are left out."""
    parts, code = [], []
    for cell in master.cells:
        if cell.role not in (Role.TEXT, Role.CHECK):
            stub = [plain_python(source_of(cell.released))] if cell.role is Role.ANSWER else []
            code += [cell.source, *stub] if cell.is_code else []
            parts.append((cell.id, cell.role.name, cell.question, cell.points, cell.is_code))
    return digest_of(repr(parts).encode(), _sources_digest(code).encode())


@cache
def _grader_digests() -> tuple[str, str]:
    """Of the grader's code that decides marks, and of that which only words the feedback."""
    wording = [_PACKAGE / name for name in _WORDING_ONLY]
    found = {path for pattern in _DECIDES_MARKS for path in _PACKAGE.glob(pattern)}
    deciding = sorted(found.difference(wording, (_PACKAGE / name for name in _NO_EFFECT)))
    return _files_digest(deciding), _files_digest(wording)


def _files_digest(paths: list[Path]) -> str:
    return _sources_digest([path.read_text("utf-8") for path in paths])


def _sources_digest(sources: list[str]) -> str:
    """Parsing them all takes as long as grading a student, so it is kept beside the bytecode."""
    name = f"{digest_of(*map(str.encode, sources))}.{sys.implementation.cache_tag}.digest"
    kept = _PACKAGE / "__pycache__" / name
    with suppress(OSError):
        return kept.read_text()
    digest = digest_of(*(code_digest(source).encode() for source in sources))
    with suppress(OSError):
        write_whole(kept, digest)
    return digest
