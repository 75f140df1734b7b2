"""Reading a student's marks as they stand."""

from dataclasses import dataclass

from autograder.gradebook.connection import Gradebook
from autograder.gradebook.ids import CELLS_OF_WORK, NOTEBOOKS_OF_WORK, homework_ids, submission_id
from autograder.gradebook.stored_results import read_result
from autograder.results import NOT_ASKED, QuestionResult, Result


@dataclass(frozen=True)
class Mark:
    """One test cell or written answer of one student's."""

    points: float
    auto_score: float | None  # None: left to a person, or not run yet
    manual_score: float | None
    extra_credit: float
    written: bool
    work: str = ""  # a digest of the work as last graded
    marked_work: str | None = None  # that of the work which a person's marks were given for
    marked_points: float | None = None  # what a person's score was given out of
    never_seen: bool = False  # the question was added later, and the notebook lacks it
    unconfirmed: bool = False  # scored as a later step, but the class has no record of one
    flagged: bool = False  # a marker has asked the instructor about it
    in_conflict: bool = False  # a marking waits that does not fit the stored one

    @property
    def work_changed(self) -> bool:
        return self.marked_work not in (None, self.work)

    @property
    def points_changed(self) -> bool:
        return self.marked_points not in (None, self.points)

    @property
    def changed_since_marked(self) -> bool:
        return self.work_changed or self.points_changed or (self.manual_score or 0) > self.points

    @property
    def doubt(self) -> str:
        """Why the score may not be used, even as a mark so far; empty if it may."""
        if self.work_changed:
            return "was marked before the work changed"
        if self.points_changed:
            return f"was marked out of {self.marked_points:g}, and is now worth {self.points:g}"
        if self.changed_since_marked:
            return f"has a score above its {self.points:g} points"
        if self.never_seen and not self.by_person and (self.auto_score or 0) < self.points:
            return "was added to the homework later, and is not in this notebook"
        if self.unconfirmed and self.points and not self.by_person:
            return "is not in this notebook, which may be of a release that the class never had"
        if self.in_conflict:
            return "has a conflict between markings"
        if self.flagged:
            return "is flagged for the instructor"
        return ""

    @property
    def by_person(self) -> bool:
        return self.manual_score is not None

    @property
    def score(self) -> float | None:
        """None: nobody has marked it yet."""
        base = self.manual_score if self.by_person else self.auto_score
        return None if base is None else base + self.extra_credit

    @property
    def needs_person(self) -> bool:
        return self.score is None or bool(self.doubt)


@dataclass(frozen=True)
class Marks:
    """One student's marks for one homework."""

    student: str
    result: Result | None  # None: only stock nbgrader has graded it
    cells: dict[str, Mark]
    comments: dict[str, str]  # a person's comments, by answer cell
    late_penalty: float

    @property
    def not_graded(self) -> str:
        """Why there is no mark; empty if there is one."""
        if self.result and self.result.not_graded:
            return self.result.not_graded.reason
        if any(mark.score is None and not mark.written for mark in self.cells.values()):
            return "the homework has tests that have not been run on it"
        return ""

    @property
    def doubts(self) -> list[str]:
        return [f"{cell} {mark.doubt}" for cell, mark in self.cells.items() if mark.doubt]

    def in_question(self, question: QuestionResult) -> list[Mark]:
        return [self.cells[c.cell_id] for c in question.cells if c.cell_id in self.cells]

    @property
    def needs_person(self) -> bool:
        return any(mark.needs_person for mark in self.cells.values())

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.cells.values())

    @property
    def earned(self) -> float:
        return sum(mark.score or 0 for mark in self.cells.values())

    @property
    def total(self) -> float:
        return max(self.earned - self.late_penalty, 0)


def graded_students(gradebook: Gradebook, homework: str) -> list[str]:
    """Everyone whose work has been graded, or found not to be gradable."""
    rows = gradebook.db.execute(
        """SELECT student_id AS student FROM submitted_assignment WHERE assignment_id = ?
           UNION SELECT student FROM autograder_result WHERE homework = ? ORDER BY student""",
        (homework_ids(gradebook, homework).assignment, homework),
    )
    return [row["student"] for row in rows]


def read_marks(gradebook: Gradebook, homework: str, student: str) -> Marks | None:
    """With the late penalty that was last stored."""
    ids, result = homework_ids(gradebook, homework), read_result(gradebook, homework, student)
    work = submission_id(gradebook, ids, student)
    if work is None:
        return Marks(student, result, {}, {}, 0) if result and result.not_graded else None
    db, keys = gradebook.db, ids._asdict() | {"student": student, "homework": homework}
    comments = db.execute(
        f"""SELECT name, manual_comment FROM {CELLS_OF_WORK}
            CROSS JOIN comment ON cell_id = cell.id AND comment.notebook_id = work.id
            WHERE manual_comment != ''""",
        keys,
    )
    grades = db.execute(
        f"""SELECT name, max_score, auto_score, grade.manual_score, extra_credit, written,
                   present.work, marked.work AS marked_work, marked.points AS marked_points,
                   name IN (SELECT cell FROM autograder_added_cell
                            WHERE homework = :homework) AS added,
                   name IN (SELECT cell FROM autograder_marking WHERE homework = :homework
                            AND student = :student AND flag != '') AS flagged,
                   name IN (SELECT cell FROM autograder_received WHERE homework = :homework
                            AND student = :student AND conflict NOT NULL) AS in_conflict
            FROM {CELLS_OF_WORK}
            LEFT JOIN grade ON cell_id = cell.id AND grade.notebook_id = work.id
            LEFT JOIN autograder_work AS present ON present.grade_id = grade.id
            LEFT JOIN autograder_given_for AS marked ON marked.grade_id = grade.id
                AND (manual_score IS NOT NULL OR extra_credit)
            WHERE type != 'SolutionCell'""",
        keys,
    )
    absent = {cell.cell_id for cell in result.cells if cell.absent} if result else set()
    unasked = {c.cell_id for c in result.cells if c.cause == NOT_ASKED} if result else set()
    cells = {
        row["name"]: Mark(
            points=row["max_score"],
            auto_score=row["auto_score"],
            manual_score=row["manual_score"],
            extra_credit=row["extra_credit"] or 0,
            written=bool(row["written"]),
            work=row["work"] or "",
            marked_work=row["marked_work"],
            marked_points=None if row["manual_score"] is None else row["marked_points"],
            never_seen=bool(row["added"]) and row["name"] in absent - unasked,
            unconfirmed=not row["added"] and row["name"] in unasked,
            flagged=bool(row["flagged"]),
            in_conflict=bool(row["in_conflict"]),
        )
        for row in grades
    }
    said = {row["name"]: row["manual_comment"] for row in comments}
    query = f"SELECT total(late_submission_penalty) FROM {NOTEBOOKS_OF_WORK}"
    return Marks(student, result, cells, said, db.execute(query, keys).fetchone()[0])
