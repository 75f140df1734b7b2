"""Every word and number of an exam, kept so that no later change to the course can alter it."""

import secrets
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from autograder.classroom.folder import ClassFolder
from autograder.errors import CourseError
from autograder.files import write_whole
from autograder.validation import first_fault
from regcourse.exams import rules
from regcourse.practice.bank import Variant
from regcourse.practice.bank.question import SHORTEST_SECRET

FILE = "exam.json"


class Request(BaseModel, frozen=True):
    """What decides the questions. Adding papers to an exam does not change it."""

    chapters: tuple[str, ...]  # their files' names, which no reordering changes
    minutes: int
    without: tuple[str, ...] = ()
    by_name: bool = True  # otherwise there are only versions

    def __str__(self) -> str:
        without = f", without {', '.join(self.without)}" * bool(self.without)
        papers = "a paper for each student" if self.by_name else "in versions"
        return f"{self.minutes} minutes on {', '.join(self.chapters)}{without}, {papers}"


class ExamQuestion(BaseModel, frozen=True):
    name: str
    title: str
    points: int
    step_points: list[float]
    digest: str  # of what its generator gave when the exam was made


class Paper(BaseModel, frozen=True):
    number: int
    student: str  # empty for a version or a spare paper
    variants: list[Variant]


class Formula(BaseModel, frozen=True):
    heading: str
    words: str  # with any TeX between dollar signs
    tex: str


class Record(BaseModel):
    format: Literal[1] = 1
    name: str
    course: str
    request: Request
    questions: list[ExamQuestion]
    formulas: list[Formula]
    instructions: str = rules.INSTRUCTIONS
    notation: str = rules.NOTATION
    marking_rules: str = rules.MARKING_RULES
    students: list[str] | None = None  # None: everyone on the roster
    page_size: str = "a4"
    papers: list[Paper] = []
    sheet_digest: str = ""  # of the marks sheet as it was written, before anyone filled it in

    @property
    def points(self) -> int:
        return sum(question.points for question in self.questions)


def read_records(folder: ClassFolder) -> dict[str, Record]:
    """By the name of its folder. Those that were replaced are among them."""
    return {path.parent.name: _read(path) for path in sorted(folder.exam_records.glob(f"*/{FILE}"))}


def write_record(folder: ClassFolder, record: Record) -> None:
    write_whole(folder.exam_records / record.name / FILE, record.model_dump_json())


def class_secret(folder: ClassFolder) -> str:
    """Not the class key, which is in every released notebook."""
    path = folder.exam_records / "secret"
    if not path.exists():
        write_whole(path, secrets.token_hex())
    if len(secret := path.read_text().strip()) < SHORTEST_SECRET:
        raise CourseError(f"{path} is damaged: delete it. No paper that exists will change.")
    return secret


def _read(path: Path) -> Record:
    try:
        return Record.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise CourseError(
            f"{path} is damaged, or comes from a newer release ({first_fault(error)}): "
            "put back your copy of it, or upgrade."
        ) from None
