"""Working out what a release's quick checks know. `kit/examples.py` reads it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, wraps
from itertools import islice
from typing import Any

from autograder.course import Section
from autograder.homework.check_digits import CheckDigits
from autograder.homework.homework import Homework
from autograder.homework.kit.calls import _call_text
from autograder.homework.kit.closeness import as_built_in
from autograder.homework.kit.credit import _same
from autograder.homework.kit.forms import _each_number, _is_near
from autograder.homework.kit.source_text import _as_code, _from_code
from autograder.homework.local_run import LocalRun, tests_of
from autograder.homework.master import Cell, Role
from autograder.homework.mistakes import Wrong
from autograder.homework.scored_cells import check_names

_CASES_A_TEST = 8
_FURTHER_CALLS = 2


def public_examples(homework: Homework, sections: Mapping[str, Section]) -> str:
    """As Python source."""
    draft = replace(homework, stored_release=homework.source)  # spares nbgrader's steps
    is_scored = any(cell.test_points for cell in draft.master.having(Role.TEST))
    return _as_code(_Examples(draft, sections).table() if is_scored else {})


class _Examples:
    def __init__(self, homework: Homework, sections: Mapping[str, Section]) -> None:
        self.master, self.mistakes, self.sections = homework.master, homework.mistakes, sections
        os.environ.setdefault("MPLBACKEND", "agg")
        self.local_run = LocalRun(homework)
        self._rights = cache(partial(self._results, ""))  # mistakes often share their examples
        self.check_digits = CheckDigits(self.local_run, self._words)

    def table(self) -> dict[str, Any]:
        table = {}
        for answer in self.master.having(Role.ANSWER):
            check = self.master.by_id.get(f"{answer.id}-check")
            if check and (names := check_names(check.released)) and tests_of(self.master, answer):
                wrongs = [wrong for wrong in self.mistakes.wrong if wrong.answer == answer.id]
                examples = self.mistakes.examples.get(answer.id, ())
                cases, calls = self._cases(answer)
                functions = [wrong for wrong in wrongs if not wrong.illustration]
                rows = {
                    "mistakes": [row for wrong in functions for row in self._calls(wrong, calls)],
                    "cases": cases,
                    "examples": list(zip(examples, self._results("", examples), strict=True)),
                }
                written = {kind: [*filter(_can_be_written, rows[kind])] for kind in rows}
                table[names[0]] = written | self.check_digits.table(answer, wrongs)
        return table

    def _words(self, wrong: Wrong) -> dict[str, str]:
        words = self.mistakes.explanations[wrong.mistake]
        section = self.sections.get(words.section, Section("the chapter", ""))
        told = {"title": words.title, "explanation": words.explanation}
        return told | {"section": section.title, "path": section.path}

    def _results(self, code: str, expressions: Any) -> list[Any]:
        with self.local_run.trying(code) as names:
            return [names["_value_of"](expression, names) for expression in expressions]

    def _calls(self, wrong: Wrong, calls: dict[str, Any]) -> list[Any]:
        """Its examples, and some of the other public `calls`: one example can agree by chance."""
        if any(wrong.examples and name in str(wrong.examples) for name in self._set_by(wrong)):
            return []  # the right value must stay unsaid
        try:
            results = self._results(wrong.code, wrong.examples), self._rights(wrong.examples)
        except Exception:  # a mistake that no longer fits the master matches nobody
            return []
        rows = list(zip(wrong.examples, *results, strict=True))
        is_telling = any(not _same(mistaken, right) for _, mistaken, right in rows)
        if is_telling and "while " not in wrong.code:  # it might never end on other inputs
            with self.local_run.trying(wrong.code) as names:
                more = ((c, names["_value_of"](c, names), right) for c, right in calls.items())
                rows += islice(filter(_gives_other_numbers, more), _FURTHER_CALLS)
        return [(self._words(wrong), rows)] if is_telling else []

    def _set_by(self, wrong: Wrong) -> list[str]:
        binds = self.master.by_id[wrong.answer].binds
        return [name for name in binds if not callable(self.local_run.names.get(name))]

    def _cases(self, answer: Cell) -> tuple[list[Any], dict[str, Any]]:
        """A few public inputs of each test with one right result, and some calls of any test."""
        found, calls, kit = {}, {}, self.local_run.names

        @cache
        def idle(solution: Any) -> Any:
            """Inputs depend only on a solution's name, and few of their results are wanted."""
            return wraps(solution, updated=())(lambda *_, **__: None)

        def results(solution: Any, cases: Any) -> Iterator[tuple[Any, Any]]:
            for case in cases:
                yield case, kit["_as_result"](*kit["_call_each"](solution, [case])[0])

        def note(function: Any, solution: Any, inputs: Any, accept: Any = None, **_: Any) -> None:
            cases = kit["_cases"](idle(solution), inputs, True)[0]
            for case, right in results(solution, cases[len(cases) * 2 // 3 :][:3]):
                calls[_call_text(solution.__name__, case)] = right
            if not accept:
                few = cases[:: max(len(cases) // _CASES_A_TEST, 1)]
                rows = [*results(solution, few)]
                # On large results, the tolerance would hide a `round(x, 4)`.
                has_decimals = any(_shows_rounding(row, places=1) for row in rows)
                if has_decimals and not any(map(_shows_rounding, rows)):
                    rows += islice(filter(_shows_rounding, results(solution, cases)), 1)
                found[id(cases)] = solution.__name__, *map(list, zip(*rows, strict=True))

        with self.local_run.trying() as names:
            names.update(assert_agrees=note, assert_rejects=note)
            for cell in tests_of(self.master, answer):
                self.local_run.run(cell.source)
                for test in cell.test_points if "SOLUTION" in cell.reads else ():
                    with suppress(Exception):  # `verify` reports a solution that fails
                        self.local_run.run(f"{test}()")
        return list(found.values()), calls


def _can_be_written(value: Any) -> bool:
    """Not so an object of the master's own class, or a fitted model."""
    try:
        _from_code(_as_code(value))
    except (SyntaxError, NameError, AttributeError):
        return False
    return True


def _gives_other_numbers(row: tuple[str, Any, Any]) -> bool:
    """Errors and NaNs are left out, since they depend on how the mistake happens to be written."""
    _, mistaken, right = row
    return _is_near(mistaken, mistaken) and _is_near(right, right) and not _same(mistaken, right)


def _shows_rounding(row: tuple[Any, Any], places: int = 4) -> bool:
    _, right = row
    return not _same(_each_number(lambda x: round(x, places), right), as_built_in(right))
