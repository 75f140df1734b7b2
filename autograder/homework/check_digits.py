"""What a quick check knows of a number that students set, in each version of its question."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial, wraps
from inspect import isfunction
from itertools import product
from typing import Any

import numpy as np

from autograder.homework.kit.credit import _same
from autograder.homework.kit.evidence import _is_distinctive
from autograder.homework.kit.examples import _check_digit
from autograder.homework.kit.personal import _VERSIONS
from autograder.homework.kit.values import _TYPED
from autograder.homework.local_run import SEED, LocalRun, tests_of
from autograder.homework.master import Cell, Role
from autograder.homework.mistakes import Wrong

_NO_MARK = "-"


class CheckDigits:
    def __init__(self, local_run: LocalRun, words: Callable[[Wrong], dict[str, str]]) -> None:
        self.local_run, self.master, self.words = local_run, local_run.master, words
        # A class's master keeps the kit that it was made with.
        self._length = local_run.names.get("_MARK_LENGTH", 3)
        self._mistake_mark = local_run.names.get("_mistake_mark", partial(_check_digit, length=3))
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

    def table(self, answer: Cell, wrongs: list[Wrong]) -> dict[str, dict[str, Any]]:
        """For each number with one right value: its check digits, and marks, which are longer.

        Both are of two decimals. The finer digit is of three.
        """
        cells = tests_of(self.master, answer)
        tests = {name: test for cell in cells for name, test in _compared(cell)}
        asked = [name for name in tests if name in answer.binds]
        labels = self._labels(answer, asked) if asked else {}
        asked = [name for name in asked if len(labels[name]) <= 1]
        versions = range(_VERSIONS if any(labels.values()) else 1) if asked else range(0)
        rights, values, marks, finer = [], {}, {}, {}
        for version in versions:
            with self.local_run.trying(answer.source, version) as names:
                rights.append({name: names[name] for name in asked})
        for name in asked:
            named = []
            for wrong in (wrong for wrong in wrongs if wrong.examples[0] == name):
                with suppress(Exception):
                    found = (self._mark(wrong, name, tests[name], version) for version in versions)
                    named.append((self.words(wrong), " ".join(found)))
            digits = " ".join(_digits(row[name], name) for row in rights)
            values[name] = self.master.seed_name, min(labels[name], default=""), digits, named
            marks[name] = " ".join(_check_digit(row[name], name, self._length) for row in rights)
            finer[name] = "".join(self._mistake_mark(row[name], name)[0] for row in rights)
        return {"values": values, "marks": marks, "finer": finer}

    def _mark(self, wrong: Wrong, name: str, test: str, version: int) -> str:
        """There is none where the hidden test knows another way to the mistake's number."""
        with self.local_run.trying(wrong.code, version) as names:
            if not _is_distinctive(np.round(np.ravel(names[name]).astype(float), 2)):
                return _NO_MARK
            try:
                self.local_run.run(f"{test}()" if test.startswith("test") else "")
            except AssertionError as error:
                if getattr(error, "ambiguous", ()):
                    return _NO_MARK
            return self._mistake_mark(names[name], name)

    def _labels(self, answer: Cell, asked: list[str]) -> dict[str, set[str]]:
        """The personal labels on which each variable depends."""
        seen: set[str] = set()

        def values(varied: str = "", version: int = 0) -> dict[str, Any]:
            def version_of(identifier: object, label: str) -> int:
                seen.add(label)
                return version if label == varied else 0

            with self.local_run.trying() as names:
                names["_version"] = version_of
                self.local_run.run(self.master.personal_setup)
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


def _compared(cell: Cell) -> Iterator[tuple[str, str]]:
    """Each variable that `assert_close` is given as it is and without `within`, with its test."""
    for test in ast.parse(cell.source).body:
        for node in ast.walk(test):
            match node:
                case ast.Call(ast.Name("assert_close"), [ast.Name(name), *_], keywords):
                    if all(keyword.arg != "within" for keyword in keywords):
                        yield name, getattr(test, "name", "")
