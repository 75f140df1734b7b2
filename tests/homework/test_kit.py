"""The kit works as one cell, and its parts work alone."""

import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest

from autograder.homework.kit import kit_source
from autograder.homework.kit.choices import as_choice
from autograder.homework.kit.closeness import close, values_agree
from autograder.homework.kit.credit import require_all
from autograder.homework.kit.functions import assert_agrees
from autograder.homework.kit.plots import assert_curve, drawn
from autograder.homework.kit.rules import own_work
from autograder.homework.kit.values import assert_close


def test_the_joined_kit_needs_nothing_of_this_project():
    source, names = kit_source(), {}
    exec(source, names)
    assert "autograder" not in source
    assert names["close"]([1, 2.004], np.array([1, 2]), within=0.01)
    assert not names["close"](np.nan, np.nan)
    draw = names["personal_random"]
    assert draw(" S 12", "q").random() == draw("s12", "q").random() != draw("s13", "q").random()


def test_the_parts_that_the_grader_imports_leave_matplotlib_out():
    code = "from autograder.homework.kit import closeness, personal, runner; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and "matplotlib" not in loaded


@pytest.mark.parametrize(
    ("value", "expected", "verdict"),
    [
        ({"a": (1.05, " Mae")}, {"a": [1, "MAE"]}, True),
        (1.2, 1, False),
        (1009, 1000, True),
        (np.inf, np.inf, True),
        (5, np.inf, False),
    ],
)
def test_values_agree_within_the_tolerance_given(value, expected, verdict):
    assert values_agree(value, expected, 0.1, 0.01, ignore_case=True) is verdict


def share_of(test, *arguments, **options):
    try:
        test(*arguments, **options)
    except AssertionError as error:
        return error.share
    return 1


def test_a_listed_slip_keeps_half_and_another_wrong_answer_nothing():
    def spread(values):
        return max(values) - min(values)

    def slip(values):
        return max(values) + 100

    def inputs(draw):
        return (draw.numbers(n=draw.size(3)),)

    assert share_of(assert_agrees, slip, spread, inputs) == 0
    assert share_of(assert_agrees, slip, spread, inputs, slips=[slip]) == 0.5
    assert share_of(assert_agrees, sum, spread, inputs, slips=[slip]) == 0
    assert [share_of(assert_close, x, 7, slips=[3]) for x in (7, 3, 4)] == [1, 0.5, 0]


def test_the_shares_of_unmet_demands_multiply():
    assert share_of(require_all, (False, "a", 0.5), (True, "b", 0), (False, "c", 0.4)) == 0.2


def test_markers_drawn_one_at_a_time_make_a_curve():
    def draw():
        return [plt.plot(x, 2 * x, "o") for x in range(4)]

    assert share_of(assert_curve, drawn(draw), "double", [0, 1, 2, 3], [0, 2, 4, 6]) == 1
    assert share_of(assert_curve, drawn(draw), "other", [0, 1, 2, 3], [9, 1, 7, 3]) == 0


@pytest.mark.parametrize(
    "typed", ["C", " c.", "(C)", "Option C", "C, because A is wrong", "C - it is so", "C (last)"]
)
def test_a_choice_may_have_a_full_stop_or_a_reason(typed):
    assert as_choice(typed) == "c"


@pytest.mark.parametrize("typed", ["C or D", "C, D", "C, A, B", "C, or else D", "C (or D)", "C/D"])
def test_several_options_are_no_choice(typed):
    assert as_choice(typed) != "c"


def test_a_boolean_may_be_typed_in_quotes():
    assert as_choice("True") is True and as_choice(" false") is False


def test_a_column_is_close_to_its_numbers_but_a_table_is_not():
    assert close(np.array([[1], [2]]), [1, 2])
    assert not close(np.array([[1, 2], [1, 2]]), [1, 2])


def test_a_negated_interval_keeps_most_of_its_points():
    with pytest.raises(AssertionError, match="wrong sign") as raised:
        assert_close((-9, -2), (2, 9))
    assert raised.value.share == 0.75


def test_the_numbers_for_everyone_are_the_same_in_every_class():
    names, shared, personal = {}, set(), set()
    exec(kit_source(), names)
    for key in ["", "one", "two", "three"]:
        names["_set_class"](key)
        shared.add(names["personal_random"]("everyone", "q").random())
        personal.add(names["personal_random"]("s12", "q").random())
    assert len(shared) == 1 < len(personal)


def test_running_own_work_again_adds_no_import_hook(monkeypatch):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    before = len(sys.meta_path)
    for _ in range(3):
        own_work("mae", "some_library.metrics.mae")
    assert len(sys.meta_path) == before + 1
