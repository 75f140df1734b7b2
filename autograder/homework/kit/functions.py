"""The hidden tests of a function, which have the solution to compare it with."""

import copy
from typing import Any

import numpy as np

from autograder.homework.kit.calls import _as_result, _call_each
from autograder.homework.kit.comparison import _ONE_STEP_OFF, _Comparison
from autograder.homework.kit.credit import _HALF, _SLIP, _same, _Unmet, require
from autograder.homework.kit.forms import _is_near, _numbers_in
from autograder.homework.kit.inputs import _cases
from autograder.homework.kit.neighbours import _neighbours
from autograder.homework.kit.shrinking import _simpler

_FEW_NUMBERS = 6  # an example with no more than these is easy to work by hand
_OFTEN_TYPED_IN = (0.5, 0.75, 0.9, 0.95, 1, 2, 3)
_SHRINKS = 3  # each round is a call to the student's code


class _Trial(_Comparison):
    """A comparison on hidden inputs, which feedback can go on to question."""

    def __init__(self, function: Any, solution: Any, inputs: Any, *options: Any) -> None:
        super().__init__(function, solution.__name__, *options)
        self.solution, self.inputs = solution, inputs
        self.named = ""  # the title of a known mistake that explains it

    def small_example(self) -> "tuple[str, str, str] | None":
        """The shortest public case that fails, shrunk for as long as a simpler one fails too."""
        found = self.example(*_cases(self.solution, self.inputs, True))
        for _ in range(_SHRINKS):
            if not found or len(_numbers_in(found[0])) <= _FEW_NUMBERS:
                break
            simpler = self.example(*_simpler(self.solution, self.inputs, self.failing_case))
            if not simpler:
                break
            found = simpler
        return found

    def telling_failures(self) -> list[Any]:
        """The same kind of error, the same infinity or the same verdict proves no likeness."""
        telling = [
            (case, result)
            for case, result in self.failures
            if _is_near(*[self.part_of(result)] * 2) and not isinstance(result, (bool, np.bool_))
        ]
        return telling if len(telling) >= 3 else []

    def is_one_change_away(self) -> bool:
        if not (telling := self.telling_failures()):
            return False
        case, result = telling[0]
        for other in _neighbours(self.solution):
            first = _as_result(*_call_each(other, [case])[0])
            if _same(self.part_of(result), self.part_of(first)) and self.resembles(other):
                return True
        return False

    def misread_input(self, cases: Any, results: Any) -> str:
        return self.fixed_argument(cases, results) or self.value_left_out()

    def value_left_out(self) -> str:
        """Words for a function, often one with a loop, that misses one end of its data."""
        telling = self.telling_failures()
        for end, kept in [("last", slice(-1)), ("first", slice(1, None))] * bool(telling):
            changed = (
                [[p[kept] if isinstance(p, (list, np.ndarray)) else p for p in case]]
                for case, _ in telling
            )
            theirs = (_as_result(*_call_each(self.solution, case)[0]) for case in changed)
            if all(map(_same, (result for _, result in telling), theirs)):
                return f"Its wrong results would be right for the data without their {end} value."
        return ""

    def fixed_argument(self, cases: Any, results: Any) -> str:
        """Words for a function that has a number, often the example's, in place of a parameter."""
        if not self.telling_failures() or any(isinstance(each, Exception) for each in results):
            return ""
        for at, name in enumerate(self.solution.__code__.co_varnames[: min(map(len, cases))]):
            is_number = all(isinstance(case[at], (int, float)) for case in cases)
            if not is_number or len({case[at] for case in cases}) == 1:
                continue
            for number in _OFTEN_TYPED_IN:
                changed = ([(*case[:at], number, *case[at + 1 :])] for case in cases)
                theirs = (_as_result(*_call_each(self.solution, case)[0]) for case in changed)
                if all(map(_same, results, theirs)):
                    return f"It behaves as if `{name}` were a fixed number, such as {number}."
        return ""

    def goes_wrong_like(self, other: Any) -> bool:
        """Whether `other` fails on just the same cases, with the same results, and may be named."""
        if not self.resembles(other, 0):
            return False
        cases, rights = [case for case, _ in self.passes], [right for _, right in self.passes]
        theirs = (_as_result(*outcome) for outcome in _call_each(other, cases))
        return all(map(self.is_right, theirs, rights, cases))

    def resembles(self, other: Any, but_for: float = 0.25) -> bool:
        """Whether `other` gives the same wrong results, but for that share of them."""
        unlike = 0
        for case, result in self.failures:
            theirs = _as_result(*_call_each(other, [case])[0])
            unlike += not _same(self.part_of(result), self.part_of(theirs))
            if unlike > but_for * len(self.failures):
                return False
        return True


def assert_agrees(
    function: Any,
    solution: Any,
    inputs: Any,
    *,
    accept: Any = None,
    part: Any = None,
    slips: Any = (),
    cases: "int | None" = None,
) -> None:
    """The function does what the solution does, on the inputs that `inputs(draw)` makes.

    Where several results are right, `accept(result, *arguments)` judges one. `part(result)`
    picks the part of a result that this test is about. `slips` are functions with one wrong step:
    an answer that goes wrong as one of them does keeps half. A slow function can be given only
    the first few `cases`.
    """
    trial = _Trial(function, solution, inputs, accept, part)
    hidden, rights = _cases(solution, inputs, False)
    reason, share = trial.credit(hidden[:cases], rights[:cases])
    if share < _HALF and any(map(trial.resembles, slips)):
        reason, share = f"{trial.shape_fault} {_ONE_STEP_OFF}".strip(), _HALF
    if share < 1:
        if not (accept or part or _same(copy.deepcopy(rights[0]), rights[0])):
            raise TypeError(f"`part` must say what to compare of a {type(rights[0]).__name__}")
        raise _Unmet(reason, share, trial)


def assert_rejects(function: Any, solution: Any, inputs: Any, *, valid: Any) -> None:
    """The function raises as the solution does on `inputs`, and not on every `valid` input."""
    trial = _Trial(function, solution, inputs)
    cases, rights = _cases(solution, inputs, False)
    allowed, results = (found[:3] for found in _cases(solution, valid, False))
    _, results, verdicts = trial.run(cases + allowed, rights + results)
    trial.note_verdicts(cases, rights, results, verdicts)
    if isinstance(results[-1], NotImplementedError):
        raise NotImplementedError
    errors = [isinstance(result, Exception) for result in results]
    require(not all(errors[len(cases) :]), "It raises an error for valid inputs too.")
    if not all(verdicts[: len(cases)]):
        share = _SLIP * sum(verdicts[: len(cases)]) / len(cases)
        reason = "It raises another kind of error." * all(errors[: len(cases)])
        share = max(share, _HALF * bool(reason))
        raise _Unmet(reason, share, trial)
