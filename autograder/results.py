"""What grading found out about one submission.

The gradebook stores these as JSON, so a change of their fields is a change of its format.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

# Stands for the answer to a task, and is meant for markers.
ELSEWHERE = "*Look for this work in the student's notebook and files.*"
NOT_ASKED = (
    "Your copy of the notebook did not have this step, so it is scored at the average rate of "
    "your other automatically marked answers."
)


class Cause(StrEnum):
    SUBMISSION = auto()  # its files cannot be read, or are past a limit
    GRADER = auto()  # no fault of the student's, so it is tried again on the next run


@dataclass(frozen=True)
class NotGraded:
    cause: Cause
    reason: str


@dataclass
class Finding:
    """A known mistake that the student's answer behaves like, with a public example of it."""

    mistake: str
    title: str
    explanation: str
    section: str
    example: str
    yours: str
    right: str
    answer: str = ""  # the student's own answer, when the example uses other numbers


@dataclass
class Requirement:
    """How an answer fared on one test that has points of its own."""

    text: str
    points: float
    share: float  # of its points, which an optional question has too
    reason: str = ""  # in words that hold no hidden input
    call: str = ""  # a small public input on which the answer goes wrong
    yours: str = ""
    right: str = ""

    @property
    def earned(self) -> float:
        return round(self.points * self.share, 2)

    @property
    def verdict(self) -> str:
        return "Met" if self.share == 1 else "Partly met" if self.share else "Not met"


@dataclass
class CellResult:
    """One marked cell: a test cell, or a written answer that a person marks."""

    cell_id: str
    points: float
    earned: float | None  # None: left to a person
    written: bool = False
    requirements: list[str] = field(default_factory=list)
    failed: str = ""  # the requirement that was not met
    cause: str = ""  # how it was not met, in words that hold no hidden input
    passed: bool = False
    work: str = ""  # a digest of all that a person may look at to mark it
    absent: bool = False  # the notebook has no cell for the answer
    tests: list[Requirement] = field(default_factory=list)  # if they have points of their own


@dataclass
class QuestionResult:
    id: str
    title: str
    cells: list[CellResult] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # the student's text, by answer cell
    errors: list[str] = field(default_factory=list)  # raised while the student's cells ran


@dataclass
class Result:
    questions: list[QuestionResult] = field(default_factory=list)
    not_graded: NotGraded | None = None  # when set, there is no mark
    seed: str | None = None  # None: the homework asks for none
    repairs: list[str] = field(default_factory=list)
    files: str = ""  # a digest of all that was handed in
    numbers_from: str = ""  # set if the personal numbers are not those of the class's release

    @property
    def cells(self) -> list[CellResult]:
        return [cell for question in self.questions for cell in question.cells]

    @property
    def autograded_points(self) -> float:
        return sum(cell.earned or 0 for cell in self.cells)


def printable(text: str, length: int | None = 600) -> str:
    """Text from a student may hold half of a surrogate pair, which no file or database accepts."""
    return text[:length].encode(errors="replace").decode()
