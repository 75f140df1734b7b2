"""The sheet on which markers write an exam's marks, by question or as a total."""

import math
import re
from collections.abc import Iterable, Sequence

from autograder.errors import CourseError
from autograder.lms.columns import maximum_in_title, parse_maximum
from autograder.lms.sheets import Sheet, own_csv

TOTAL = 0  # in place of a question's number
_QUESTION = re.compile(r"\s*q(?:uestion)?[\s._]*(\d+)\s*([(\[/].*)?", re.I | re.S)


def blank_marks_sheet(
    exam: str, points: Sequence[float], students: Iterable[tuple[str, str, int | None]]
) -> bytes:
    """Each student is an id, a name, and the number of their paper if it is known."""
    titles = [f"Q{number} (out of {each:g})" for number, each in enumerate(points, 1)]
    titles.append(f"{total_title(exam)} (out of {sum(points):g})")
    rows = ([*student, *[""] * len(titles)] for student in students)
    return own_csv([["id", "name", "Paper", *titles], *rows])


def total_title(exam: str) -> str:
    return f"Total of {exam}"


def question_columns(sheet: Sheet, exam: str, points: Sequence[float]) -> dict[int, int]:
    """By the question's number. A marker's sheet may have only some of them."""
    columns: dict[int, int] = {}
    for at, title in enumerate(sheet.header):
        if not (found := _QUESTION.fullmatch(title)):
            continue
        number, stated = int(found[1]), parse_maximum(sheet, maximum_in_title(title))
        if not 1 <= number <= len(points) or stated not in (None, points[number - 1]):
            raise CourseError(
                f"{sheet.name} has a column {title.strip()}, but {exam} has no such question: "
                "is it another exam's sheet? To take its totals alone, name them with --column."
            )
        if columns.setdefault(number, at) != at:
            raise CourseError(f"{sheet.name} has two columns for Q{number}: keep one.")
    return columns


def total_of(student: str, cells: dict[int, float], points: Sequence[float]) -> float:
    """From a student's marks by question. A gap is never taken for a zero."""
    scores = {number: score for number, score in cells.items() if number != TOTAL}
    if not scores:
        return cells[TOTAL]
    for number, score in scores.items():
        if score > points[number - 1]:
            raise CourseError(
                f"{student} has {score:g} for Q{number}, which is out of {points[number - 1]:g}."
            )
    if gaps := [f"Q{number}" for number in range(1, len(points) + 1) if number not in scores]:
        raise CourseError(
            f"{student} has no mark for {', '.join(gaps)}: write 0 for a blank answer. If markers "
            "have a sheet each, give all the sheets at once."
        )
    total = round(sum(scores.values()), 6)
    if not math.isclose(cells.get(TOTAL, total), total, abs_tol=0.005):
        raise CourseError(
            f"The questions of {student} add up to {total:g}, but the total says "
            f"{cells[TOTAL]:g}: correct one, or empty the total."
        )
    return total
