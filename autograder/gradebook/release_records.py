"""What has been released of each homework: whose version, and every text that a cell has had."""

from collections import defaultdict
from dataclasses import asdict, dataclass

from autograder.gradebook.connection import Gradebook
from autograder.homework.master import Master


@dataclass(frozen=True)
class ReleaseRecord:
    """Digests that tell whose copy of a master has been edited, and since when."""

    course: str  # the course's files, when they were last copied into the class
    copied: str  # the class's files, just after that
    released: str  # the class's files, at the last release


def last_release(gradebook: Gradebook, homework: str) -> ReleaseRecord | None:
    row = gradebook.db.execute(
        """SELECT course_digest AS course, copied_digest AS copied, released_digest AS released
           FROM autograder_release WHERE homework = ?""",
        (homework,),
    ).fetchone()
    return row and ReleaseRecord(**row)


def released_texts(gradebook: Gradebook, homework: str) -> dict[str, set[str]]:
    texts = defaultdict(set)
    query = "SELECT cell, text FROM autograder_released_text WHERE homework = ?"
    for row in gradebook.db.execute(query, (homework,)):
        texts[row["cell"]].add(row["text"])
    return texts


def added_cells(gradebook: Gradebook, homework: str) -> list[str]:
    """Those that the class's first release lacked."""
    query = "SELECT cell FROM autograder_added_cell WHERE homework = ? ORDER BY cell"
    return [row["cell"] for row in gradebook.db.execute(query, (homework,))]


def store_released_text(gradebook: Gradebook, homework: str, cell: str, text: str) -> None:
    """For a cell that the master lacks. Matching then passes over it."""
    query = "INSERT OR IGNORE INTO autograder_released_text (homework, cell, text) VALUES (?, ?, ?)"
    gradebook.db.execute(query, (homework, cell, text))


def store_release(gradebook: Gradebook, master: Master, record: ReleaseRecord) -> None:
    if earlier := released_texts(gradebook, master.name):
        gradebook.db.executemany(
            "INSERT OR IGNORE INTO autograder_added_cell (homework, cell) VALUES (?, ?)",
            [(master.name, cell.id) for cell in master.cells if cell.id not in earlier],
        )
    gradebook.db.executemany(
        "INSERT OR IGNORE INTO autograder_released_text (homework, cell, text) VALUES (?, ?, ?)",
        [(master.name, cell.id, text) for cell in master.cells for text in cell.texts],
    )
    gradebook.db.execute(
        """REPLACE INTO autograder_release (homework, course_digest, copied_digest, released_digest)
           VALUES (:homework, :course, :copied, :released)""",
        asdict(record) | {"homework": master.name},
    )
