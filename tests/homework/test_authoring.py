"""The guide's own example, pasted into a master, makes a working question."""

import re

import pytest

from autograder.errors import CourseError
from autograder.homework.annotate import annotate
from autograder.homework.master import Master, source_of
from autograder.homework.myst import read_master, without_notes
from autograder.homework.release import with_tests_only, without_tests
from regcourse.paths import COURSE
from tests.course.small import SMALL

EXAMPLE = re.search(r"````markdown\n(.*?)````", (COURSE / "docs/homework.md").read_text(), re.S)[1]


def master_with(addition, folder):
    path = folder / "hw2.md"
    path.write_text((SMALL.exercises / "hw2/hw2.md").read_text() + "\n" + addition)
    return without_notes(read_master(path, SMALL.exercises / "preamble.md"))


def test_an_appended_question_is_released_with_its_points_and_requirement(tmp_path):
    source = master_with(EXAMPLE, tmp_path)
    release = without_tests(with_tests_only(source))
    shown = "\n".join(map(source_of, release["cells"]))
    assert (
        Master.of("hw2", source, release).questions["largest-error"].title.endswith("largest error")
    )
    assert "largest error (5 points)" in shown
    assert "whatever its sign" in shown
    assert "np.subtract" not in shown and "test_either_sign" not in shown
    assert annotate(source) == source


def test_hidden_test_markers_change_nothing(tmp_path):
    marked = EXAMPLE.replace("def test_", "### BEGIN HIDDEN TESTS\ndef test_")
    marked = marked.removesuffix("```\n") + "### END HIDDEN TESTS\n```\n"
    assert master_with(marked, tmp_path) == master_with(EXAMPLE, tmp_path)


def test_a_snippet_reaches_the_solution_and_not_the_release(tmp_path):
    source = master_with(
        EXAMPLE.replace("    return", "    ### INCLUDE checked-inputs\n    return"), tmp_path
    )
    assert "a value is NaN" in str(source)
    assert "a value is NaN" not in str(without_tests(with_tests_only(source)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (":answer: largest-error\n", "", "needs one of the options"),
        ("@worth(5)\n", "", "needs a number of points"),
        (":test: largest-error-values", ":test: largest-error", "Two cells"),
        ("y_pred):", "y_pred)", "not plain Python"),
        ("    ### END SOLUTION\n", "", "no end solution"),
        ("def test_either_sign", "def either_sign", "tests nothing"),
        ("    return np.max", "    ### INCLUDE typo\n    return np.max", "includes 'typo'"),
        ("    ### BEGIN SOL", "    ### INCLUDE checked-inputs\n    ### BEGIN SOL", "would show"),
        ("with check", "### INCLUDE refusal-tests\nwith check", "would show"),
    ],
)
def test_a_slip_in_a_master_is_named(tmp_path, old, new, message):
    with pytest.raises(CourseError, match=message):
        without_tests(with_tests_only(master_with(EXAMPLE.replace(old, new), tmp_path)))


def test_an_answer_may_be_called_summary(tmp_path):
    usual = master_with(EXAMPLE, tmp_path)["cells"]
    renamed = master_with(EXAMPLE.replace("largest-error", "summary"), tmp_path)["cells"]
    assert (usual[-1]["id"], renamed[-1]["id"]) == ("summary-check", "summary-check-2")
    assert "largest_error(" in next(c for c in renamed if c["id"] == "summary-check")["source"]
