"""The methods that store what a person enters. They work while another command is grading."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.api.base import PathLike, as_path
from autograder.api.reading import Reading
from autograder.classroom.context import open_context
from autograder.classroom.entering import assessment_name, enter_marks, state_times
from autograder.gradebook.backups import back_up_if_changed, backups_of
from autograder.gradebook.history import Change, read_history

if TYPE_CHECKING:
    from autograder.marking.answers import Answers
    from autograder.marking.edits import Outcome


class Entering(Reading):
    def answers(self, homework: str, cell: str) -> "Answers":
        """Everyone's answers in one cell, with their rubric and their markers."""
        from autograder.marking.answers import Answers

        return Answers(self.course, self.folder, self.folder.homework_named(homework), cell)

    def set_score(
        self,
        homework: str,
        student: str,
        cell: str,
        score: float | None,
        reason: str = "",
        by: str = "",
    ) -> None:
        """Mark a written answer, or override a test. None takes a person's score away."""
        self.answers(homework, cell).mark(student, score=score, reason=reason, by=by)

    def set_extra_credit(
        self, homework: str, student: str, cell: str, points: float, reason: str = "", by: str = ""
    ) -> None:
        self.answers(homework, cell).mark(student, extra_credit=points, extra_reason=reason, by=by)

    def set_comment(self, homework: str, student: str, cell: str, text: str, by: str = "") -> None:
        self.answers(homework, cell).mark(student, comment=text, by=by)

    def merge(self, marks_file: PathLike) -> "Counter[Outcome]":
        """Take in the file that a marker saved on another computer."""
        from autograder.marking.edits import read_marks_file

        saved = read_marks_file(as_path(marks_file))
        return self.answers(saved.homework, saved.cell).merge(saved)

    def history(self, homework: str, student: str) -> list[Change]:
        """Every change that a person made to the student's marks, oldest first."""
        with self._open(homework) as (context, name):
            return read_history(context.gradebook, name, student)

    def enter_marks(
        self,
        name: str,
        scores: Mapping[str, float | None],
        points: float,
        *,
        complete: bool | None = None,
    ) -> None:
        """For an assessment without a notebook, such as an exam. None takes a mark away.

        Nobody has missed it until `complete` says that all its marks are in.
        """
        with open_context(self.course, self.folder) as context:
            enter_marks(context, name, scores, points, complete)
        self.back_up()

    def import_marks(
        self,
        name: str,
        sheet: PathLike | Sequence[PathLike],
        *,
        column: str | None = None,
        out_of: float | None = None,
        complete: bool | None = None,
    ) -> dict[str, float]:
        """`enter_marks` from a spreadsheet, or from several markers'. Gives the marks in them."""
        from autograder.lms.marks_sheet import read_marks_sheets
        from autograder.lms.systems import read_sheet

        name, people = assessment_name(self.folder, name), self.roster().people
        paths = [sheet] if isinstance(sheet, str | Path) else sheet
        sheets = [read_sheet(as_path(path)) for path in paths]
        by_question = self.question_points().get(name, ())
        scores, points = read_marks_sheets(sheets, people, name, column, out_of, by_question)
        self.enter_marks(name, scores, points, complete=complete)
        return scores

    def state_times(self, homework: str, times: Mapping[str, str | None]) -> None:
        """Write when these students' work came into class.toml. None removes an entry."""
        with self._open(homework) as (context, name):
            state_times(context, name, times)

    def back_up(self) -> Path | None:
        """Copy the gradebook to backups/, unless nothing was entered since the newest copy."""
        return back_up_if_changed(self.folder.gradebook, "marking")

    def backups(self) -> list[Path]:
        return backups_of(self.folder.gradebook)
