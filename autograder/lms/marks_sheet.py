"""Marks that have no notebook, such as an exam's, from the instructor's spreadsheet."""

import re
from collections.abc import Iterator, Mapping, Sequence

from autograder.classroom.identity import Directory
from autograder.errors import CourseError
from autograder.gradebook.students import Person
from autograder.lms.columns import find_column, maximum_in_title, parse_maximum
from autograder.lms.homework_names import HomeworkNames
from autograder.lms.marks_by_question import TOTAL, question_columns, total_of, total_title
from autograder.lms.sheets import Sheet
from autograder.lms.systems import SYSTEMS

_USUAL_TITLES = ("mark", "marks", "score", "grade", "points", "total")
_NO_MARK = ("", "-", "–", "n/a", "na", "absent")
_MARK = re.compile(r"\d+(\.\d*|,\d{1,2})?|\.\d+")


def read_marks_sheets(
    sheets: Sequence[Sheet],
    people: Mapping[str, Person],
    name: str,
    column: str | None,
    points: float | None,
    by_question: Sequence[float] = (),
) -> tuple[dict[str, float], float]:
    """The marks by student, and what they are out of. A row without a mark is passed over.

    An exam whose points are known `by_question` may be marked that way, over several sheets.
    """
    directory, cells = Directory(people), dict[str, dict[int, float]]()
    for sheet in sheets:
        columns = question_columns(sheet, name, by_question) if by_question and not column else {}
        at = _marks_column(sheet, name, column, is_needed=not columns)
        if at is not None:
            columns[TOTAL], points = at, _maximum(sheet, at, points)
        for student, row in _marked_rows(sheet, directory, columns):
            for number, score in row.items():
                if cells.setdefault(student, {}).setdefault(number, score) != score:
                    where = f" in Q{number}" * (number != TOTAL)
                    raise CourseError(
                        f"{sheet.name}: there are two different marks for {student}{where}: "
                        "keep one."
                    )
    names = ", ".join(sheet.name for sheet in sheets)
    if (points := sum(by_question) or None if points is None else points) is None:
        raise CourseError(f"{names} does not say what the marks are out of: add --out-of.")
    if not cells:
        raise CourseError(f"{names} has no marks for {column or name}.")
    if any(row.keys() - {TOTAL} for row in cells.values()):
        _check_totals_beside_questions(cells, points, sum(by_question))
    return {student: total_of(student, row, by_question) for student, row in cells.items()}, points


def _maximum(sheet: Sheet, at: int, points: float | None) -> float | None:
    stated = sheet.points_row[at] if sheet.points_row else maximum_in_title(sheet.header[at])
    maximum = parse_maximum(sheet, stated)
    if maximum and points is not None and maximum != points:
        raise CourseError(
            f"{sheet.name} says that the marks are out of {maximum:g}, not {points:g}."
        )
    return maximum or points


def _marked_rows(
    sheet: Sheet, directory: Directory, columns: Mapping[int, int]
) -> Iterator[tuple[str, dict[int, float]]]:
    for row, person in SYSTEMS[sheet.lms].students(sheet):
        texts = {number: row[at].strip() for number, at in columns.items()}
        texts = {number: text for number, text in texts.items() if text.casefold() not in _NO_MARK}
        if wrong := [text for text in texts.values() if not _MARK.fullmatch(text)]:
            raise CourseError(
                f"{sheet.name}: {wrong[0]!r} is no mark for {person}: "
                "write it like 7.5, or leave it empty."
            )
        if not texts:
            continue
        if not (student := directory.find(person).student):
            raise CourseError(
                f"{sheet.name}: {person} does not name one student: use an id from the roster."
            )
        yield student, {number: float(text.replace(",", ".")) for number, text in texts.items()}


def _check_totals_beside_questions(
    cells: Mapping[str, Mapping[int, float]], points: float, all_questions: float
) -> None:
    if points != all_questions:
        raise CourseError(
            f"The questions are out of {all_questions:g}, not {points:g}. To take the totals "
            "alone, name them with --column."
        )
    for student, row in cells.items():
        if row == {TOTAL: 0}:  # a spreadsheet's SUM gives this for an empty row
            raise CourseError(
                f"{student} has a total of 0 and no mark for any question: write 0 for each, or "
                "empty the total if the paper was not sat or is not yet marked."
            )


def _marks_column(sheet: Sheet, name: str, column: str | None, *, is_needed: bool) -> int | None:
    """A title that only holds the name, such as Practice exam, may be another assessment's."""
    names = HomeworkNames(name, ("homework",))
    others = [at for at, title in enumerate(sheet.header) if title.strip()]
    others = [at for at in others if at not in sheet.personal_columns]
    if column:
        found = find_column(sheet, names, column)
    else:
        bare = {at: re.sub(r"[(\[/].*", "", sheet.header[at]).strip().casefold() for at in others}
        own = (name, total_title(name).casefold())
        wanted = [at for at in others if bare[at] in own]
        foreign = [at for at in others if bare[at].startswith(total_title("").casefold())]
        if foreign and not wanted and not is_needed:
            raise CourseError(
                f"{sheet.name} has the column {sheet.header[foreign[0]]}, so it is not the sheet "
                f"of {name}: check the exam's name."
            )
        wanted = wanted or [at for at in others if bare[at] in _USUAL_TITLES]
        found = wanted[0] if len(wanted) == 1 else find_column(sheet, names, name, exactly=True)
    if found is None and is_needed:
        titles = "; ".join(sheet.header[at] for at in others) or "no other columns"
        raise CourseError(
            f"{sheet.name} has no one column for {column or name}: name it with --column. "
            f"It has: {titles}."
        )
    return found
