"""Each student's feedback page, from the stored result and the gradebook as it stands."""

from pathlib import Path
from secrets import token_hex

from autograder.classroom.context import ClassContext
from autograder.classroom.lateness import Lateness, Timetable
from autograder.files import write_if_changed
from autograder.gradebook.marks import Mark, Marks
from autograder.gradebook.packed_marks import PackedMarks
from autograder.gradebook.rubrics import explain_marks
from autograder.homework.master import Master
from autograder.reports.render import load_templates, points_text, render_page
from autograder.reports.status import ClassStatus, class_status
from autograder.results import ELSEWHERE
from autograder.submissions.locating import BOOKKEEPING


def refreshed_status(context: ClassContext, name: str) -> ClassStatus:
    """The class's status, with its penalties stored and its feedback pages written."""
    status = class_status(context, name)
    current = set(context.folder.submitters(name)).difference(status.waiting, status.excused)
    FeedbackWriter(context, status.master).finish(sorted(current))
    return status


class FeedbackWriter:
    """Writes one homework's pages. Some can be written early, while others are being graded."""

    def __init__(self, context: ClassContext, master: Master) -> None:
        self.context, self.master = context, master
        self.timetable, self.shown = Timetable(context, master.name), PackedMarks()
        load_templates("feedback.html", "page.html", "by_person.html")

    def finish(self, students: list[str]) -> PackedMarks:
        """Bring stored penalties and pages up to date. Returns the marks that the pages show."""
        self.timetable.store(students)
        for student in students:
            if student not in self.shown:
                self.write(student)
        self.shown.put_in_order(students)
        return self.shown

    def write(self, student: str) -> None:
        folder, name = self.context.folder, self.master.name
        marks = self.timetable.marks(student)
        if marks is None or marks.result is None:
            return
        self.shown[student] = marks
        page = feedback_page(self.context, self.master, marks, self.timetable.lateness(student))
        for path in folder.feedback_pages(student, name):
            write_if_changed(path, page.encode(errors="replace"))
        # nbgrader finds out which submission a notebook or page belongs to from these.
        submitted = folder.submitted(student, name)
        for original in filter(Path.is_file, map(submitted.joinpath, BOOKKEEPING)):
            write_if_changed(path.with_name(original.name), original.read_bytes())
            if not marks.not_graded:
                graded = folder.autograded(student, name)
                write_if_changed(graded.with_name(original.name), original.read_bytes())
        add_bookkeeping(path.parent)


def add_bookkeeping(feedback: Path) -> None:
    """`nbgrader release_feedback` stops at a page without these. Nobody can guess this secret."""
    for name, text in zip(BOOKKEEPING, ("", token_hex(32)), strict=True):
        if not (feedback / name).exists():
            write_if_changed(feedback / name, text.encode())


def feedback_page(
    context: ClassContext, master: Master, marks: Marks, lateness: Lateness | None
) -> str:
    questions = marks.result.questions if marks.result else []
    return render_page(
        "feedback.html",
        title=master.title,
        marks=marks,
        scores=[_score(marks.in_question(question)) for question in questions],
        explained=explain_marks(context.gradebook, master.name, marks),
        lateness=lateness or "",
        elsewhere=ELSEWHERE,
        sections=context.sections,
        book_url=context.settings.book_root,
    )


def _score(cells: list[Mark]) -> str:
    if not any(cell.points or cell.score for cell in cells):
        return "no points"
    marked = [cell for cell in cells if cell.score is not None]
    extra = sum(cell.extra_credit for cell in marked)
    earned = points_text(sum(cell.score or 0 for cell in marked) - extra) if marked else "–"
    out_of = points_text(sum(cell.points for cell in cells))
    return f"{earned} / {out_of}" + f" + {points_text(extra)} extra" * bool(extra)
