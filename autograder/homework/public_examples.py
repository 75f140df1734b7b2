"""Working out what a release's quick checks know. `kit/examples.py` reads it."""

import ast
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial, wraps
from inspect import isfunction
from itertools import product
from typing import Any

import numpy as np

from autograder.course import Section
from autograder.homework.homework import Homework
from autograder.homework.kit.calls import _as_code
from autograder.homework.kit.credit import _same
from autograder.homework.kit.examples import _check_digit
from autograder.homework.kit.personal import _VERSIONS
from autograder.homework.kit.values import _TYPED
from autograder.homework.local_run import SEED, LocalRun, tests_of
from autograder.homework.master import Cell, Role
from autograder.homework.mistakes import Wrong
from autograder.homework.scored_cells import check_names

_CASES_A_TEST = 8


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
        self._draw_each_version_once()

    def _draw_each_version_once(self) -> None:
        """An answer and all its mistakes ask for the same personal numbers, which may be slow."""
        names = self.local_run.names
        answered = {name for cell in self.master.having(Role.ANSWER) for name in cell.binds}
        drawn: dict[tuple[object, int], Any] = {}

        def once(draw: Callable[..., Any]) -> Callable[..., Any]:
            @wraps(draw)
            def remembered(*args: Any, **options: Any) -> Any:
                version = names["_class"].version
                if version is None or options or len(args) != 1 or args[0] is not SEED:
                    return draw(*args, **options)
                if (draw, version) not in drawn:
                    drawn[draw, version] = draw(SEED)
                return deepcopy(drawn[draw, version])

            return remembered

        for cell in self.master.having(Role.GIVEN):
            if "personal_random" in cell.reads - cell.binds and not cell.reads & answered:
                names |= {
                    name: once(names[name]) for name in cell.binds if isfunction(names.get(name))
                }

    def table(self) -> dict[str, Any]:
        table = {}
        for answer in self.master.having(Role.ANSWER):
            check = self.master.by_id.get(f"{answer.id}-check")
            if check and (names := check_names(check.released)) and tests_of(self.master, answer):
                wrongs = [wrong for wrong in self.mistakes.wrong if wrong.answer == answer.id]
                examples = self.mistakes.examples.get(answer.id, ())
                table[names[0]] = {
                    "mistakes": [
                        row for w in wrongs if not w.illustration for row in self._calls(w)
                    ],
                    "cases": self._cases(answer),
                    "examples": list(zip(examples, self._results("", examples), strict=True)),
                    "values": self._values(answer, wrongs),
                }
        return table

    def _words(self, wrong: Wrong) -> dict[str, str]:
        words = self.mistakes.explanations[wrong.mistake]
        section = self.sections.get(words.section, Section("the chapter", ""))
        told = {"title": words.title, "explanation": words.explanation}
        return told | {"section": section.title, "path": section.path}

    def _results(self, code: str, expressions: Any) -> list[Any]:
        with self.local_run.trying(code) as names:
            return [names["_value_of"](expression, names) for expression in expressions]

    def _calls(self, wrong: Wrong) -> list[Any]:
        if any(wrong.examples and name in str(wrong.examples) for name in self._set_by(wrong)):
            return []  # the right value must stay unsaid
        try:
            results = self._results(wrong.code, wrong.examples), self._rights(wrong.examples)
        except Exception:  # a mistake that no longer fits the master matches nobody
            return []
        rows = list(zip(wrong.examples, *results, strict=True))
        is_telling = any(not _same(mistaken, right) for _, mistaken, right in rows)
        return [(self._words(wrong), rows)] if is_telling else []

    def _set_by(self, wrong: Wrong) -> list[str]:
        binds = self.master.by_id[wrong.answer].binds
        return [name for name in binds if not callable(self.local_run.names.get(name))]

    def _cases(self, answer: Cell) -> list[Any]:
        """A few public inputs of each test, unless several results would be right."""
        found, kit = {}, self.local_run.names

        @cache
        def idle(solution: Any) -> Any:
            """Inputs depend only on a solution's name, and few of their results are wanted."""
            return wraps(solution, updated=())(lambda *_, **__: None)

        def note(function: Any, solution: Any, inputs: Any, accept: Any = None, **_: Any) -> None:
            if not accept:
                cases = kit["_cases"](idle(solution), inputs, True)[0]
                few = cases[:: max(len(cases) // _CASES_A_TEST, 1)]
                rights = [kit["_as_result"](*each) for each in kit["_call_each"](solution, few)]
                found[id(cases)] = solution.__name__, few, rights

        with self.local_run.trying() as names:
            names.update(assert_agrees=note, assert_rejects=note)
            for cell in tests_of(self.master, answer):
                self.local_run.run(cell.source)
                for test in cell.test_points if "SOLUTION" in cell.reads else ():
                    with suppress(Exception):  # `verify` reports a solution that fails
                        self.local_run.run(f"{test}()")
        return list(found.values())

    def _values(self, answer: Cell, wrongs: list[Wrong]) -> dict[str, Any]:
        """For each number with one right value: its check digits, in every version."""
        asked = [name for cell in tests_of(self.master, answer) for name in _compared(cell)]
        asked = [name for name in asked if name in answer.binds]
        labels = self._labels(answer, asked) if asked else {}
        asked = [name for name in asked if len(labels[name]) <= 1]
        if not asked:
            return {}
        versions = range(_VERSIONS if any(labels.values()) else 1)

        def values(code: str) -> list[dict[str, Any]]:
            rows = []
            for version in versions:
                with self.local_run.trying(code, version) as names:
                    rows.append({name: names[name] for name in asked})
            return rows

        right, table = values(answer.source), {}
        for name in asked:
            named = []
            for wrong in (wrong for wrong in wrongs if wrong.examples[0] == name):
                with suppress(Exception):
                    marks = (_check_digit(row[name], name, 3) for row in values(wrong.code))
                    named.append((self._words(wrong), " ".join(marks)))
            digits = " ".join(_digits(row[name], name) for row in right)
            table[name] = self.master.seed_name, min(labels[name], default=""), digits, named
        return table

    def _labels(self, answer: Cell, asked: list[str]) -> dict[str, set[str]]:
        """The personal labels on which each variable depends."""
        seen: set[str] = set()

        def values(varied: str = "", version: int = 0) -> dict[str, Any]:
            def version_of(identifier: object, label: str) -> int:
                seen.add(label)
                return version if label == varied else 0

            with self.local_run.trying() as names:
                names["_version"] = version_of
                self.local_run.run(answer.source)
                return {name: names[name] for name in asked}

        first = values()
        if len(seen) <= 1:
            return dict.fromkeys(asked, seen)
        found: dict[str, set[str]] = {name: set() for name in asked}
        for label, version in product(sorted(seen), range(1, _VERSIONS)):
            for name, value in values(label, version).items():
                if not _same(value, first[name]):
                    found[name].add(label)
        return found


def _digits(value: Any, name: str) -> str:
    """For each entry, the digits of all the numbers that would earn full marks."""
    entries = []
    for x in np.ravel(value):
        margin = 1.01 * _TYPED + 1e-6 * abs(x)
        near = np.linspace(x - margin, x + margin, 2 + int(200 * margin))
        entries.append("".join(sorted({_check_digit(one, name) for one in near})))
    return ",".join(entries)


def _compared(cell: Cell) -> list[str]:
    """The variables that `assert_close` is given as they are, with its usual tolerance."""
    return [
        node.args[0].id
        for node in ast.walk(ast.parse(cell.source))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "assert_close"
        and isinstance(node.args[0], ast.Name)
        and all(keyword.arg != "within" for keyword in node.keywords)
    ]
