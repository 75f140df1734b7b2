"""Setting a new exam: its questions, its formula sheet and its first papers."""

from collections import Counter
from collections.abc import Sequence

from autograder.errors import CourseError
from regcourse.contents import contents
from regcourse.exams.choosing import choose_questions, points_of
from regcourse.exams.dealing import add_papers, digest_of_generator
from regcourse.exams.formulas import formula_sheet
from regcourse.exams.paper import formula_pages
from regcourse.exams.record import (
    ExamQuestion,
    Record,
    Request,
)
from regcourse.exams.request import chosen_chapters
from regcourse.exams.rules import step_points
from regcourse.practice.bank import Question, questions
from regcourse.practice.bank.question import OutOfNumbers


def new_record(
    name: str, request: Request, students: Sequence[str], secret: str, others: Sequence[Record]
) -> Record:
    """A question whose numbers earlier exams have used up gives way to another."""
    chapters, used_up = chosen_chapters(request.chapters), list[str]()
    times_set = Counter(asked.name for record in others for asked in record.questions)
    formulas = formula_sheet(chapters)
    while True:
        offered = [q for q in questions().values() if q.name not in (*request.without, *used_up)]
        try:
            chosen = choose_questions(offered, chapters, request.minutes, secret, times_set)
        except CourseError as error:
            spent = f" Too few unused numbers are left for {', '.join(used_up)}." * bool(used_up)
            raise CourseError(f"{error}{spent}") from None
        asked = list(map(_as_asked, chosen))
        course = contents().pages[0].title
        record = Record(
            name=name, course=course, request=request, questions=asked, formulas=formulas
        )
        try:
            add_papers(record, students, secret, others)
        except OutOfNumbers as error:
            used_up.append(error.question)
        else:
            formula_pages(record)  # a formula that cannot be printed must not be stored
            return record


def _as_asked(question: Question) -> ExamQuestion:
    points = points_of(question)
    return ExamQuestion(
        name=question.name,
        title=question.title,
        points=points,
        step_points=step_points(points, question.difficulty.form.steps),
        digest=digest_of_generator(question),
    )
