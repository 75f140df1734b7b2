"""A master's own functions run once on an input; whatever a student can affect runs every time."""

import pickle

import numpy as np
import pytest

from autograder.homework.kit.calls import _call_each
from autograder.judge.known_calls import KnownCalls
from autograder.judge.pickled_cases import PickledCases

CELL = """
def helper(x):
    return np.sum(x) * factor

def slip_with(shift):
    return lambda x: helper(x) + shift
"""


@pytest.fixture
def run():
    """Defines the cell anew, as for the next student. Gives the results, and how many calls ran."""
    calls = []
    known = KnownCalls(lambda f, cases: calls.extend(cases) or _call_each(f, cases), object())

    def run(factor, shift, *inputs):
        names = {"np": np, "factor": factor}
        exec(compile(CELL, "<cell>", "exec"), names)
        calls.clear()
        outcomes = known(names["slip_with"](shift), [(each,) for each in inputs])
        return [outcome[0] for outcome in outcomes], len(calls)

    return run


def test_only_new_inputs_are_run(run):
    assert run(2, 0, [1, 2], [5]) == ([6, 10], 2)
    assert run(2, 0, [5], [7], [1, 2]) == ([10, 14, 6], 1)


def test_a_function_that_uses_other_values_is_another_function(run):
    assert run(2, 0, [5]) == ([10], 1)
    assert run(3, 0, [5]) == ([15], 1)
    assert run(2, 1, [5]) == ([11], 1)


def test_nothing_is_kept_of_a_function_that_reaches_an_object(run):
    class Answer:
        value = 2

        def __rmul__(self, other):
            return other * self.value

        __array_ufunc__ = None

    answer = Answer()
    assert run(answer, 0, [5]) == ([10], 1)
    answer.value = 3
    assert run(answer, 0, [5]) == ([15], 1)


def test_a_case_is_not_taken_for_an_earlier_one_at_the_same_address():
    pickled = PickledCases()
    numbers = range(5000)
    assert [pickle.loads(pickled([([number],)])) for number in numbers] == [
        [([number],)] for number in numbers
    ]
