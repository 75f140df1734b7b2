"""The two things that a judge is asked to grade: a student's folder, or a notebook of our own."""

import platform
import socket

from pydantic_core import to_json

from autograder.errors import CourseError, NotGradable
from autograder.files import write_whole
from autograder.homework.master import Node
from autograder.judge.grader import Grader
from autograder.results import Result
from autograder.submissions.locating import locate
from autograder.submissions.marked_work import describe_work
from autograder.submissions.marker_notebook import graded_cells, marker_notebook
from autograder.submissions.matching import match_cells
from autograder.submissions.reading import notebook_from
from autograder.submissions.submission import Submission


def grade_item(grader: Grader, control: socket.socket, item: Submission | Node) -> Result:
    if not isinstance(item, Submission):
        return grader.grade(match_cells(notebook_from(item), grader.master), control)[0]
    try:
        match, notes = locate(item.folder, grader.master)
    except (OSError, RecursionError) as error:
        raise NotGradable(f"its files cannot be read: {error}") from None
    result, steps = grader.grade(match, control, item.student)
    result.repairs[:0] = notes
    lacked = next((step.lacked for step in steps if step.lacked), None)
    if lacked and not all(cell.passed or cell.written for cell in result.cells):
        raise NotGradable(
            f"it uses {lacked}, which this grader (Python {platform.python_version()}) does not "
            "have, so its mark cannot be known: grade it with the student's versions, or have "
            "the student do without"
        )
    describe_work(result, item.folder, match, steps, grader.master)
    if item.autograded:
        notebook = marker_notebook(grader.master, graded_cells(steps, result))
        try:
            write_whole(item.autograded, to_json(notebook))
        except OSError as error:
            raise CourseError(f"{item.autograded} cannot be written: {error.strerror}.") from None
    return result
