"""Where a whole class stands on one homework: whose marks can go out, and whose cannot yet."""

from dataclasses import dataclass
from datetime import UTC, datetime
from shlex import quote

from autograder.classroom.context import ClassContext
from autograder.classroom.lateness import Timetable
from autograder.classroom.releases import class_homework
from autograder.classroom.roster import Roster
from autograder.classroom.seeds import suspect_seeds
from autograder.gradebook.completeness import read_complete
from autograder.gradebook.marks import Marks, graded_students
from autograder.gradebook.receipts import read_unplaced
from autograder.homework.master import Master
from autograder.judge.regrading import find_due

UNMARKED = "has work for a person to mark"


@dataclass(frozen=True)
class ClassStatus:
    master: Master
    roster: Roster
    graded: dict[str, Marks]  # up to date, though a person may have more to mark
    not_graded: dict[str, str]  # with the reason
    waiting: list[str]  # those of the not graded who are only due for grading
    missing: list[str]
    time_doubts: list[str]
    suspect_seeds: dict[str, list[str]]
    in_doubt: dict[str, str]  # those of the graded whose mark so far may be wrong, and why
    unknown_times: dict[str, str]  # those for whom `handed_in` must be stated, and why
    excused: list[str]  # they are in none of the other lists
    not_yet_missing: dict[str, str]  # those of the missing whose work may still come, and why
    zeros: list[str]  # the other missing, if the class's rule gives them 0

    @property
    def unmarked(self) -> list[str]:
        return [student for student, marks in self.graded.items() if marks.needs_person]

    def held(self, *, autograded_only: bool = False) -> dict[str, str]:
        """Everyone who handed in work whose mark cannot go out yet, with the reason."""
        unmarked = {} if autograded_only else dict.fromkeys(self.unmarked, UNMARKED)
        not_graded = {s: f"not graded: {reason}" for s, reason in self.not_graded.items()}
        return dict(sorted((unmarked | self.in_doubt | not_graded).items()))


def class_status(context: ClassContext, name: str) -> ClassStatus:
    """Writes nothing."""
    homework, timetable = class_homework(context, name), Timetable(context, name)
    excused, roster = timetable.excused, Roster(context.gradebook)
    submitters = [student for student in context.folder.submitters(name) if student not in excused]
    waiting = find_due(context, homework, submitters).for_marks
    not_graded = dict.fromkeys(waiting, f"run {context.course.command(f'grade {quote(name)}')}")
    for student in set(graded_students(context.gradebook, name)).difference(submitters, excused):
        not_graded[student] = f"its work is no longer in submitted/{student}/{name}"
    for student in set(context.folder.layout.excluded).difference(excused):
        # With work handed in, they must not count as missing, which may earn 0.
        if context.folder.submitted(student, name).is_dir() and (
            student in not_graded or student in roster.enrolled
        ):
            not_graded[student] = "student_id_exclude in nbgrader_config.py names this student"
    graded = {}
    for student in submitters:
        if student not in not_graded and (marks := timetable.marks(student)):
            if marks.not_graded:
                not_graded[student] = marks.not_graded
            else:
                graded[student] = marks
    missing = [s for s in roster.enrolled if not (s in graded or s in not_graded or s in excused)]
    not_yet_missing = _not_yet_missing(context, timetable, missing)
    gets_zero = context.settings.term.missing == "zero"
    unknown_times = {s: why for s in submitters if (why := timetable.unknown_time(s))}
    in_doubt = {s: why for s, marks in graded.items() if (why := _doubt(context, name, marks))}
    for student, path in read_unplaced(context.gradebook, name).items():
        if student in graded:
            collect = context.course.command(f"collect {quote(name)} STUDENT.ipynb")
            in_doubt[student] = (
                f"{path}, which was not placed, may be newer work of this student's: "
                f"name the notebook that counts after its student, and run {collect}"
            )
    return ClassStatus(
        homework.master,
        roster,
        graded,
        dict(sorted(not_graded.items())),
        waiting,
        missing,
        timetable.doubts(graded),
        suspect_seeds(context.gradebook, name),
        {s: timetable.doubt(s) for s in unknown_times if s in graded} | in_doubt,
        unknown_times,
        sorted(excused),
        not_yet_missing,
        [student for student in missing if gets_zero and student not in not_yet_missing],
    )


def _not_yet_missing(
    context: ClassContext, timetable: Timetable, missing: list[str]
) -> dict[str, str]:
    unplaced, reasons = read_unplaced(context.gradebook, timetable.homework), {}
    now, name = datetime.now(UTC), timetable.homework
    collected = read_complete(context.gradebook).get(name)
    recorded = {student for student, each in timetable.receipts.items() if each.collected_at}
    if not collected and set(context.folder.submitters(name)) - recorded:
        collected = now  # by nbgrader, by hand or by release 0.1, which leave no record
    for student in missing:
        due = timetable.due_from(student)
        if student in unplaced:
            reasons[student] = f"{unplaced[student]}, which was not placed, may be this student's"
        elif due and due > now:
            reasons[student] = f"not due until {due.astimezone(context.settings.timezone):%d %b %Y}"
        elif not collected or (due and collected < due):
            reasons[student] = f"no download has been collected{' since it was due' * bool(due)}"
    return reasons


def _doubt(context: ClassContext, name: str, marks: Marks) -> str:
    if not marks.doubts:
        return ""
    only_points = all(mark.points_changed for mark in marks.cells.values() if mark.doubt)
    rescale = f", or run {context.course.command(f'rescale {quote(name)}')}" * only_points
    return f"{'; '.join(marks.doubts)}: mark it{rescale}"
