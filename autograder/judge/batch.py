"""Grading a class: what is due, in parallel, each submission stored as soon as it is done."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from autograder.classroom.context import ClassContext
from autograder.classroom.lateness import Timetable
from autograder.classroom.ordinary.formgrader_marks import note_work_that_was_marked
from autograder.classroom.ordinary.generating import current_ordinary
from autograder.classroom.releases import prepare_release, released_homework
from autograder.gradebook.automatic_marks import store_graded
from autograder.gradebook.marks import Marks
from autograder.homework.homework import Homework
from autograder.homework.master import Master
from autograder.homework.ordinary.master import OrdinaryHomework
from autograder.judge.regrading import find_due
from autograder.judge.startup import class_judges
from autograder.sandbox.policy import Sandbox
from autograder.submissions.submission import Submission

Progress = Callable[[int, int], None]  # how many are done, of how many


@dataclass
class Batch:
    homework: Homework
    students: list[str]  # all who were looked at
    rereleased: bool  # the class's master had been edited
    graded: list[str] = field(default_factory=list)  # those of them who were due
    marks: Mapping[str, Marks] = field(default_factory=dict)
    suspect_seeds: dict[str, list[str]] = field(default_factory=dict)


def grade_batch(
    context: ClassContext,
    name: str,
    students: list[str],
    sandbox: Sandbox,
    *,
    jobs: int,
    force: bool,
    progress: Progress,
    feedback_for: Callable[[Master], Callable[[str], None]],
) -> Batch:
    """The caller holds the class folder's lock. `feedback_for` gives the writer of pages."""
    folder, pending = context.folder, None
    homework: Homework | None
    if folder.is_ordinary(name):
        homework, rereleased = current_ordinary(context, name)
    elif rereleased := (homework := released_homework(context, name)) is None:
        pending = prepare_release(context, name)
        homework = pending.homework
    assert homework
    batch = Batch(homework, students, rereleased)
    due = find_due(context, homework, students, everyone=force)
    if not (due.for_feedback or pending):
        return batch
    with class_judges(context, homework, sandbox, max(min(jobs, len(due.for_feedback)), 1)) as pool:
        if isinstance(homework, OrdinaryHomework):
            timetable = Timetable(context, name)
            if timetable.stock and any(map(timetable.lateness, due.for_feedback)):
                timetable.stock.require_plugin()
            for student in due.for_feedback:
                note_work_that_was_marked(context, homework, student)
        if pending:
            pending.write(context)
        submissions = (
            Submission(student, folder.submitted(student, name), folder.autograded(student, name))
            for student in due.for_feedback
        )
        results = pool.grade(submissions)
        write_feedback = feedback_for(homework.master)  # slow, so done while the judges work
        for submission, result in results:
            student = submission.student
            store_graded(context.gradebook, name, student, due.fingerprints[student], result)
            write_feedback(student)
            batch.graded.append(student)
            progress(len(batch.graded), len(due.for_feedback))
    return batch
