"""The methods that read a class. None writes, or waits for a command that does."""

from collections.abc import Sequence
from datetime import datetime
from shlex import quote
from typing import TYPE_CHECKING

from autograder.api.base import ClassBase, PathLike, as_path
from autograder.classroom.context import open_context
from autograder.classroom.lateness import Lateness, Timetable
from autograder.classroom.paper_exams import question_points
from autograder.classroom.releases import class_homework
from autograder.classroom.roster import Roster
from autograder.classroom.settings import Settings, load_settings
from autograder.errors import CourseError
from autograder.gradebook.entered_marks import EnteredMark, read_entered_marks
from autograder.gradebook.marks import Marks
from autograder.gradebook.students import Person, read_students
from autograder.homework.master import Master
from autograder.reports.status import ClassStatus, class_status

if TYPE_CHECKING:
    from autograder.copying.evidence import Evidence
    from autograder.reports.term import Term


class Reading(ClassBase):
    def homeworks(self) -> list[str]:
        return self.folder.homeworks()

    def settings(self) -> Settings:
        return load_settings(self.folder)

    def roster(self) -> Roster:
        with open_context(self.course, self.folder) as context:
            return Roster(context.gradebook)

    def person(self, student: str) -> Person:
        """Empty for a student who is on no roster."""
        with open_context(self.course, self.folder) as context:
            found = read_students(context.gradebook, student)
        return found[student][0] if found else Person()

    def master(self, homework: str) -> Master:
        with self._open(homework) as (context, name):
            return class_homework(context, name).master

    def status(self, homework: str) -> ClassStatus:
        """Whose marks can go out, and whose cannot yet."""
        with self._open(homework) as (context, name):
            return class_status(context, name)

    def marks(self, homework: str, student: str) -> Marks | None:
        """As they stand, even if the work is due for grading again. None if it never was."""
        with self._open(homework) as (context, name):
            return Timetable(context, name).marks(student)

    def term(self) -> "Term":
        """Every student's marks, mastery and term mark, and who needs attention."""
        from autograder.reports.term import class_term

        with open_context(self.course, self.folder) as context:
            return class_term(context)

    def entered_marks(self) -> dict[str, dict[str, EnteredMark]]:
        """Those without a notebook, by assessment and student."""
        with open_context(self.course, self.folder) as context:
            return read_entered_marks(context.gradebook)

    def question_points(self) -> dict[str, list[float]]:
        """For each exam that was set on paper, what its questions are worth."""
        return question_points(self.folder)

    def stated_times(self, homework: str) -> dict[str, datetime]:
        with self._open(homework) as (context, name):
            return Timetable(context, name).stated

    def copying(self, homework: str, *, earlier: Sequence[PathLike] = ()) -> "Evidence":
        """Graded work that shares what is rare with other work, or with the solutions."""
        from autograder.copying.evidence import class_evidence

        with self._open(homework) as (context, name):
            evidence = class_evidence(context, name, [as_path(path) for path in earlier])
        if not evidence.compared[""]:
            grade = self.course.command(f"grade {quote(name)}")
            raise CourseError(f"There is no graded work for {name} to compare: run {grade}.")
        return evidence

    def hand_in(self, homework: str, student: str) -> tuple[datetime | None, Lateness | None]:
        """When the present work came, and how late that was."""
        with self._open(homework) as (context, name):
            timetable = Timetable(context, name)
            return timetable.handed_in(student), timetable.lateness(student)

    def feedback(self, homework: str, student: str) -> str:
        """The student's feedback page, as it would go out now."""
        from autograder.reports.feedback import feedback_page

        with self._open(homework) as (context, name):
            timetable, master = Timetable(context, name), class_homework(context, name).master
            if not ((marks := timetable.marks(student)) and marks.result):
                raise CourseError(f"{student} has no graded work for {name}.")
            return feedback_page(context, master, marks, timetable.lateness(student))
