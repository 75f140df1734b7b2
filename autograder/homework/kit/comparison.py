"""A student's function beside known results, in a quick check or a hidden test."""

from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

import numpy as np

from autograder.homework.kit.calls import (
    _NOT_DATA,
    _arguments,
    _as_result,
    _call_each,
    _call_text,
    _in_words,
)
from autograder.homework.kit.closeness import _is_table, as_built_in
from autograder.homework.kit.credit import _HALF, _SLIP, _holds, _same
from autograder.homework.kit.forms import _form_of, _is_near, _numbers_in, _shape_fault

_ONE_STEP_OFF = (
    "It counts as half right, because a single wrong step can give much the same results."
)


def _has_right_entries(results: Any, rights: Any) -> bool:
    """Whether a third of the entries are right, and not by being always the same."""
    pairs = [
        (got, right)
        for row in zip(map(as_built_in, results), map(as_built_in, rights), strict=False)
        if all(isinstance(each, list) for each in row) and len(row[0]) == len(row[1])
        for got, right in zip(*row, strict=False)
    ]
    hits = [f"{right}" for got, right in pairs if _same(got, right)]
    return 3 * len(hits) >= len(pairs) and len({*hits}) > 0.6 * len(rights)


class _Comparison:
    """A student's function beside the solution's results."""

    def __init__(self, function: Any, name: str, accept: Any = None, part: Any = None) -> None:
        self.function, self.name, self.accept, self.part = function, name, accept, part
        self.shape_fault = ""

    def is_right(self, result: Any, right: Any, case: Any) -> bool:
        if isinstance(result, Exception) or isinstance(right, Exception):
            return _same(result, right)
        if self.accept:
            return _same(result, right) or _holds(self.accept, result, *_arguments(case))
        return _same(self.part_of(result), self.part_of(right))

    def part_of(self, result: Any) -> Any:
        try:
            return self.part(result) if self.part and not isinstance(result, Exception) else result
        except Exception:
            return None

    def run(self, cases: Any, rights: Any, given: Any = None) -> tuple[Any, Any, list[bool]]:
        """The outcomes, the results, and whether each is right."""
        outcomes = _call_each(self.function, given or cases)
        results = [_as_result(*outcomes[at]) for at in range(len(cases))]
        rows = zip(results, rights, cases, strict=False)
        return outcomes, results, [self.is_right(*row) for row in rows]

    def note_verdicts(self, cases: Any, rights: Any, results: Any, verdicts: list[bool]) -> None:
        self.failures = [(case, results[at]) for at, case in enumerate(cases) if not verdicts[at]]
        self.passes = [(case, rights[at]) for at, case in enumerate(cases) if verdicts[at]]

    def credit(self, cases: Any, rights: Any) -> tuple[str, float]:
        outcomes, results, verdicts = self.run(cases, rights)
        self.note_verdicts(cases, rights, results, verdicts)
        if all(verdicts):
            return "", 1
        if all(isinstance(result, NotImplementedError) for result in results):
            raise NotImplementedError
        if all(result is None for result in results):
            printed = [_numbers_in(outcome[2]) for outcome in outcomes]
            rows = zip(printed, rights, strict=False)
            if any(printed) and all(_same(p, r, 0.005) or _same(p[-1:], r, 0.005) for p, r in rows):
                return f"`{self.name}` prints its result, and returns nothing.", _SLIP
            return f"`{self.name}` returns nothing. Check that a `return` gives its result.", 0
        parts, right_parts = [*map(self.part_of, results)], [*map(self.part_of, rights)]
        values = [part for part in parts if not isinstance(part, Exception)]
        if len(values) > 2 and values[0] is not None and all(_same(v, values[0]) for v in values):
            should_vary = not all(_same(right, right_parts[0]) for right in right_parts)
            reason = "It gives the same result for all of this test's inputs, and it should not."
            return reason * (should_vary and len(values) == len(parts)), 0
        sequence = (list, tuple, np.ndarray)
        sizes = [next((len(p) for p in case if isinstance(p, sequence)), 0) for case in cases]
        words, share = _form_of(parts, right_parts, sizes)
        if self.part and not words:
            words, share = _form_of(results, rights, sizes)
        if words:
            return f"On this test's inputs, your result {words}.", share
        should_raise = any(isinstance(right, Exception) for right in rights)  # any call may do that
        for words, change in () if should_raise else self.other_calls(results, cases[0]):
            changed = [change(case) for case in cases]
            if all(self.run(cases, rights, changed)[2]):
                return f"`{self.name}` {words}.", _SLIP
        # What the best constant would get right is no evidence.
        free = max(sum(_same(one, other) for other in right_parts) for one in right_parts)
        free = free if 1 < free < len(cases) else 0
        evidence = (sum(verdicts) - free) / (len(cases) - free)
        reason, share = self.credit_by_likeness(evidence, cases, results, parts, right_parts)
        if not self.accept:
            wrong = [at for at, is_right in enumerate(verdicts) if not is_right]
            self.shape_fault = _shape_fault([(results[at], rights[at]) for at in wrong])
        return f"{self.shape_fault} {reason}".strip(), share

    def credit_by_likeness(
        self, evidence: float, cases: Any, results: Any, parts: Any, right_parts: Any
    ) -> tuple[str, float]:
        """For wrong results of no known form. `evidence` is the share of cases that are right."""
        share = 0.3 + 0.6 * evidence if evidence >= 0.4 else 0.25 * (evidence >= 0.15)
        if share < _HALF and all(map(_is_near, parts, right_parts)):
            return "Your result is within 1% of the right one, but not exact.", _HALF
        if share < _HALF and self.is_one_change_away():
            return _ONE_STEP_OFF, _HALF
        if share < _HALF and (words := self.misread_input(cases, results)):
            return words, _HALF
        if not share and _has_right_entries(parts, right_parts):
            return "On some inputs, part of your result is right.", 0.25
        return "It is right for some inputs, and wrong for others." * (share > 0), share

    def misread_input(self, cases: Any, results: Any) -> str:
        return ""

    def is_one_change_away(self) -> bool:
        return False  # a quick check has no solution to compare with

    def other_calls(self, results: Any, case: Any) -> Iterator[tuple[str, Callable[[Any], Any]]]:
        if any(isinstance(result, Exception) for result in results):
            yield (
                "is right only for arrays, and fails on lists",
                lambda case: [np.array(p) if isinstance(p, list) else p for p in case],
            )
            yield (
                "is right only for lists, and fails on arrays",
                lambda case: [p.tolist() if isinstance(p, np.ndarray) else p for p in case],
            )
        # Only like with like: a list where a size belongs can fill the memory.
        if len(case) > 1 and isinstance(case[0], Real) == isinstance(case[1], Real):
            yield (
                "gives the result that would be right for its first two arguments in the other "
                "order. The cause may lie in any step that treats the two differently",
                lambda case: [*case[1::-1], *case[2:]],
            )

    def example(self, cases: Any, rights: Any) -> "tuple[str, str, str] | None":
        """The first call that goes wrong, with its result and a right one."""
        for batch in (slice(8), slice(8, 24), slice(24, None)):
            if not cases[batch]:
                break
            _, results, verdicts = self.run(cases[batch], rights[batch])
            if not all(verdicts):
                at = verdicts.index(False)
                self.failing_case = cases[batch][at]
                right = _in_words(rights[batch][at], 8).partition(": ")[0]
                if not isinstance(rights[batch][at], Exception):
                    right = self.in_words(rights[batch][at])
                    right += " (or any that is as good)" * bool(self.accept)
                yours = results[at]
                if isinstance(rights[batch][at], dict) and _is_table(yours):
                    yours = dict(yours.items())
                return _call_text(self.name, cases[batch][at]), self.in_words(yours), right
        return None

    def in_words(self, result: Any) -> str:
        """Of an object such as a fitted model, only the part that is tested can be shown."""
        words = _in_words(result, 8)
        if words == _NOT_DATA and self.part and (part := self.part_of(result)) is not None:
            return f"an object whose tested part is {_in_words(part, 8)}"
        return words
