"""What the grader knows of an exam that a course has set on paper: its questions' points."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import PositiveFloat, TypeAdapter, ValidationError

from autograder.classroom.folder import ClassFolder
from autograder.errors import CourseError
from autograder.files import write_if_changed

_FILE = "points.json"
_POINTS = TypeAdapter(list[PositiveFloat])


def question_points(folder: ClassFolder) -> dict[str, list[float]]:
    """By exam. One that was replaced has brackets in its name."""
    paths = sorted(folder.exam_records.glob(f"*[!)]/{_FILE}"))
    return {path.parent.name: _read(path) for path in paths}


def write_question_points(folder: ClassFolder, exam: str, points: Sequence[float]) -> None:
    write_if_changed(folder.exam_records / exam / _FILE, _POINTS.dump_json(list(points)))


def make_exam_folders(folder: ClassFolder) -> None:
    """An adopted course may be open to other accounts, or be a git repository."""
    folder.check_not_published()
    for place in (folder.exams, folder.exam_records):
        if not place.exists():
            place.mkdir(mode=0o770)
            (place / ".gitignore").write_text("*\n")


def _read(path: Path) -> list[float]:
    try:
        return _POINTS.validate_json(path.read_bytes())
    except ValidationError:
        raise CourseError(f"{path} is damaged: run the command `exam` on it again.") from None
