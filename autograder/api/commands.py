"""The methods that release, collect, grade and recover. One at a time works in a class folder."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.api.base import PathLike, as_path
from autograder.api.reading import Reading
from autograder.classroom.context import ClassContext, open_context
from autograder.classroom.folder import choose_homework
from autograder.classroom.ordinary.generating import generate
from autograder.classroom.releases import Keep, prepare_release
from autograder.classroom.roster import Roster, RosterChanges
from autograder.classroom.seeds import suspect_seeds
from autograder.course import in_natural_order
from autograder.homework.homework import course_homework
from autograder.homework.master import Master
from autograder.judge.batch import Batch, Progress, grade_batch
from autograder.judge.startup import tested_judges
from autograder.processes import usable_cores
from autograder.sandbox.policy import Confine, Sandbox, choose_sandbox

if TYPE_CHECKING:
    from autograder.lms.collecting import Collected
    from autograder.reports.feedback import FeedbackWriter


class Commands(Reading):
    def restore(self, backup: PathLike | None = None) -> Path:
        """Go back to this backup, or to the newest whole one. The present file is kept."""
        from autograder.classroom.recovery import restore_backup

        with self.folder.locked():
            return restore_backup(self.folder, as_path(backup) if backup else None)

    def rebuild(self, **options: Any) -> list[Batch]:
        """Grade everything into a new gradebook, with the options of `grade`."""
        from autograder.classroom.recovery import rebuild_gradebook

        with self.folder.locked():
            rebuild_gradebook(self.course, self.folder)
        names = filter(self.folder.submitters, self.homeworks())
        return [self.grade(name, **options) for name in names]

    def rescale(self, homework: str, *, keep: bool = False) -> dict[str, int]:
        """Bring people's scores to their questions' present points. Counts them by cell."""
        from autograder.marking.cell_markings import person, rescale

        with self._open(homework, lock=True) as (context, name):
            return rescale(context, name, person(), keep=keep)

    def update_roster(self, path: PathLike) -> RosterChanges:
        from autograder.lms.systems import read_people

        people = read_people(as_path(path))
        with open_context(self.course, self.folder, lock=True) as context:
            return Roster(context.gradebook).update(people)

    def release(self, homework: str, *, keep: Keep | None = None) -> Path:
        """Make the students' notebook from whichever master was edited, if it passes its tests."""
        offered = self.course.homework_names()
        known = in_natural_order({*self.homeworks(), *offered})
        name = choose_homework(homework, known, self.course.omitted_homework())
        if self.folder.is_ordinary(name):
            with open_context(self.course, self.folder, lock=True) as context:
                generate(context, name)
            return self.folder.release(name)
        courses = course_homework(self.course, name) if name in offered else None
        with open_context(self.course, self.folder, lock=True) as context:
            pending = prepare_release(context, name, courses, keep)
            with tested_judges(pending.homework, _sandbox(context, Confine.IF_POSSIBLE), 1):
                pending.write(context)
        return self.folder.release(name)

    def collect(
        self,
        homework: str,
        download: PathLike,
        *,
        worksheet: PathLike | None = None,
        groups: PathLike | None = None,
    ) -> "Collected":
        from autograder.lms.collecting import collect
        from autograder.lms.systems import read_sheet

        with self._open(homework, lock=True) as (context, name):
            sheets = (read_sheet(as_path(path)) if path else None for path in (worksheet, groups))
            return collect(context, name, as_path(download), *sheets)

    def grade(
        self,
        homework: str,
        *,
        student: str | None = None,
        jobs: int | None = None,
        force: bool = False,
        confine: Confine = Confine.ALWAYS,
        progress: Progress = lambda done, total: None,
    ) -> Batch:
        """Grade what is new or changed, and write the feedback pages."""
        with self._open(homework, lock=True) as (context, name):
            students = self._submitters(name, student)
            sandbox, jobs = _sandbox(context, confine), jobs or usable_cores()
            writer = cache(partial(_feedback_writer, context))  # grading may release a new master
            batch = grade_batch(
                context,
                name,
                students,
                sandbox,
                jobs=jobs,
                force=force,
                progress=progress,
                feedback_for=lambda master: writer(master).write,
            )
            batch.marks = writer(batch.homework.master).finish(students)
            batch.suspect_seeds = suspect_seeds(context.gradebook, name)
        return batch

    def solutions(self, homework: str, student: str) -> Path:
        """Write the worked solutions on one student's numbers, as a page and a notebook."""
        from autograder.classroom.worked_solutions import write_worked_solutions

        with self._open(homework) as (context, name):
            if student not in self.roster().enrolled:
                (student,) = self._submitters(name, student)
            return write_worked_solutions(context, name, student)


def _feedback_writer(context: ClassContext, master: Master) -> "FeedbackWriter":
    from autograder.reports.feedback import FeedbackWriter

    return FeedbackWriter(context, master)


def _sandbox(context: ClassContext, confine: Confine) -> Sandbox:
    return choose_sandbox(confine, context.settings.limits, context.course.libraries)
