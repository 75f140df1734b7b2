"""Making a class folder that holds a course's homework."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.classroom.context import open_context
from autograder.classroom.folder import SETTINGS_FILE, ClassFolder
from autograder.classroom.releases import prepare_release
from autograder.classroom.roster import Roster
from autograder.classroom.settings import load_settings
from autograder.classroom.settings_template import new_settings
from autograder.course import Course
from autograder.errors import CourseError
from autograder.gradebook.connection import create_gradebook
from autograder.gradebook.students import Person

# Plug-ins are named, not imported: an nbgrader that lacks them then stops, where a failed import
# would make it pass over this file and write hidden tests into feedback.
_NBGRADER_CONFIG = """\
# For nbgrader's own commands. Dates and the late policy are in class.toml.
from pathlib import Path

from sqlalchemy import URL

c = get_config()
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
gradebook = c.CourseDirectory.root + "/gradebook.db"
c.CourseDirectory.db_url = str(URL.create("sqlite", database=gradebook))
c.CourseDirectory.course_id = "{course_id}"
# On JupyterHub, the folder that you share with students:
# c.Exchange.root = "/usr/local/share/nbgrader/exchange"

# These keep secrets from students, scripts out of formgrader and false zeros out of exports.
c.GenerateFeedback.exporter_class = "{exporter}"
c.GenerateAssignment.preprocessors.append("autograder.stock.release.RemovePrivate")
c.ExportApp.plugin_class = "autograder.stock.export.MarksOnly"
c.Autograde.autograde_preprocessors = [
    "nbgrader.preprocessors.Execute",
    "nbgrader.preprocessors.IgnorePattern",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.CheckCellMetadata",
    "autograder.stock.autograde.Finish",
]
"""


def create_class_folder(
    course: Course, root: Path, homeworks: list[str], book_url: str, people: Sequence[Person]
) -> ClassFolder:
    """The folder is made whole or not at all."""
    root = root.resolve()
    _check_place(course, root)
    made = [path for path in (root, *root.parents) if not path.exists()]
    root.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(prefix=".making-", dir=root) as staging:
            draft = ClassFolder(Path(staging))
            _fill(course, draft, course_id_of(root), homeworks, book_url, people)
            root.chmod(0o700)  # it holds solutions, and students may have accounts on this machine
            for path in sorted(draft.root.iterdir(), key=lambda path: path == draft.settings):
                path.rename(root / path.name)
    except BaseException:
        for path in made:
            with suppress(OSError):
                path.rmdir()
        raise
    return ClassFolder(root)


def course_id_of(root: Path) -> str:
    return re.sub(r"[^\w-]+", "-", root.name, flags=re.ASCII).strip("-") or "class"


def _check_place(course: Course, root: Path) -> None:
    ClassFolder(root).check_not_published()
    if root.is_relative_to(course.root) and not root.is_relative_to(course.root / "_build"):
        raise CourseError(
            f"{root} is inside the course's source, where students' data could be committed or "
            "published: choose a folder outside it."
        )
    if (root / SETTINGS_FILE).exists():
        raise CourseError(f"{root} is already a class folder, and was left as it is.")
    held = (path for path in root.glob("[!.]*") if path.suffix.casefold() != ".csv")
    if root.is_file() or any(held):
        raise CourseError(f"{root} exists and is not an empty folder: choose a new one.")


def _fill(
    course: Course,
    folder: ClassFolder,
    course_id: str,
    homeworks: list[str],
    book_url: str,
    people: Sequence[Person],
) -> None:
    from autograder.homework.parallel_reading import course_homeworks  # slow; adopting needs none

    example = homeworks[0] if homeworks else "HOMEWORK"
    folder.settings.write_text(new_settings(book_url, example), "utf-8")
    load_settings(folder)
    config = _NBGRADER_CONFIG.format(course_id=course_id, exporter=course.feedback_exporter)
    (folder.root / "nbgrader_config.py").write_text(config)
    (folder.root / "submitted").mkdir()
    with course_homeworks(course, homeworks) as read:
        create_gradebook(folder.gradebook, course_id)
        with open_context(course, folder) as context:
            Roster(context.gradebook).update(list(people))
            for homework in read:
                prepare_release(context, homework.name, homework).write(context)
