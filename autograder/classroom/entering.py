"""What an instructor enters for many students at once: an exam's marks, and hand-in times."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import TypeVar

from autograder.classroom.context import ClassContext
from autograder.classroom.folder import ClassFolder
from autograder.classroom.named import NamedStudents
from autograder.classroom.settings import ALL_HOMEWORK
from autograder.errors import CourseError
from autograder.gradebook.completeness import store_complete
from autograder.gradebook.entered_marks import store_entered_marks
from autograder.gradebook.receipts import read_receipts, store_receipt

Value = TypeVar("Value")


def assessment_name(folder: ClassFolder, typed: str) -> str:
    """Of one that has no notebook."""
    name = typed.strip().casefold()
    taken = [*map(str.casefold, folder.homeworks()), ALL_HOMEWORK, "term"]
    if name in taken or not re.fullmatch(r"\w[\w .-]{0,59}", name):
        raise CourseError(f"{typed!r} cannot name an assessment: choose a word such as exam.")
    return name


def enter_marks(
    context: ClassContext,
    typed: str,
    scores: Mapping[str, float | None],
    points: float,
    complete: bool | None,
) -> None:
    name = assessment_name(context.folder, typed)
    store_entered_marks(context.gradebook, name, _by_id(NamedStudents(context), scores), points)
    if complete is not None:
        with context.gradebook.transaction():
            store_complete(context.gradebook, name, datetime.now(UTC) if complete else None)


def state_times(context: ClassContext, homework: str, typed: Mapping[str, str | None]) -> None:
    from autograder.classroom.settings_editing import write_hand_in_times

    named, gradebook = NamedStudents(context, homework), context.gradebook
    times = {student: time and time.strip() for student, time in _by_id(named, typed).items()}
    with gradebook.transaction():  # which also keeps two writers of the file apart
        write_hand_in_times(context.folder, homework, times, named.student)
        for student, receipt in read_receipts(gradebook, homework).items():
            if times.get(student) and receipt.outdated_time:  # it is stated for the present work
                store_receipt(gradebook, homework, student, replace(receipt, outdated_time=None))


def _by_id(named: NamedStudents, typed: Mapping[str, Value]) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for name, value in typed.items():
        if not (student := named.student(str(name))):
            raise CourseError(f"{name!r} does not name one student: use an id from the roster.")
        if values.setdefault(student, value) != value:
            raise CourseError(f"There are two different entries for {student}: keep one.")
    return values
