import pytest

from autograder.api import open_class
from tests.course.small import SMALL
from tests.grading.conftest import new_class  # noqa: F401
from tests.term import lms
from tests.term.conftest import folder, regcourse  # noqa: F401

NAMES = {"a": "Simulated Åse", "b": "=1+1 <b>$x$</b>", "c": "模拟 学生"}


@pytest.fixture
def enrol(folder, tmp_path):  # noqa: F811
    def enrol(names):
        class_ = open_class(folder.root, course=SMALL)
        class_.update_roster(lms.write_csv(tmp_path / "r.csv", [["id", "name"], *names.items()]))
        return class_

    return enrol


@pytest.fixture
def class_(enrol):
    return enrol(NAMES)
