"""The judge's side of `in_worker.py`, and whose personal numbers a notebook has."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from typing import Any

from autograder.homework.master import Cell, Master, Role
from autograder.homework.release_lines import IN_EVERY_SETUP, PUBLIC_COPY, class_line, key_in
from autograder.judge.known_calls import KnownCalls
from autograder.judge.pickled_cases import UNPICKLABLE, PickledCases
from autograder.sandbox.rpc import Proxy
from autograder.submissions.matching import Match
from autograder.submissions.plan import Step

HELPERS = "_grader_helpers"
_IN_WORKER = files(__package__).joinpath("in_worker.py").read_text("utf-8")


class RemoteKit:
    """For a master whose set-up cell has a class key. Earlier masters have an earlier kit."""

    def __init__(self, setup: Cell, namespace: dict[str, Any]) -> None:
        self.setup, self.key, self.state = setup, key_in(setup.source), namespace["_class"]
        self.helpers: dict[str, Any] = {}  # of the worker that is being asked
        self.answered: dict[Any, Any] = {}  # since the worker was last put back
        self.namespace = namespace
        self._call_here = KnownCalls(namespace["_call_each"], namespace["SOLUTION"])
        self._draw_here = namespace["_picture"]
        self._pickled = PickledCases()

    @classmethod
    def of(cls, master: Master, namespace: dict[str, Any]) -> "RemoteKit | None":
        keyed = (cell for cell in master.having(Role.GIVEN) if key_in(cell.source) is not None)
        return next((cls(cell, namespace) for cell in keyed), None)

    def _call_each(self, function: Any, cases: Any) -> list[Any]:
        if not self._can_ask("_call_each", function):
            return self._call_here(function, cases)
        return list(zip(*self._ask("_call_each", function, cases, self._pickled), strict=True))

    def _picture(self, function: Any, arguments: Any) -> Any:
        if not self._can_ask("_picture", function):
            return self._draw_here(function, arguments)
        return self._ask("_picture", function, arguments, pickle.dumps)

    def _can_ask(self, helper: str, function: object) -> bool:
        return isinstance(function, Proxy) and helper in self.helpers

    def _ask(self, helper: str, function: Proxy, given: Any, pack: Callable[[Any], bytes]) -> Any:
        try:
            packed = pack(given)
        except UNPICKLABLE:
            return self.helpers[helper](function, tuple(given))
        # The tests of one cell often make the same calls, and a drawing is slow.
        key = helper, id(function), packed  # a student's object may be unhashable
        if key not in self.answered:
            self.answered[key] = self.helpers[helper](function, packed)
        return self.answered[key]

    def begin(self, match: Match, steps: list[Step]) -> tuple[list[Step], str]:
        """Take up the numbers that this student saw. Returns the steps, and the numbers' origin."""
        sources = [cell.source for cell in match.handed]
        keys = [key for key in map(key_in, sources) if key is not None]
        is_older = not keys and any(IN_EVERY_SETUP in source for source in sources)
        key = None if is_older else self.key if self.key in keys or not keys else keys[0]
        self.state.key = key
        self.namespace.update(_call_each=self._call_each, _picture=self._picture)
        origins = {None: "an earlier release", "": PUBLIC_COPY, self.key: ""}
        at = 1 + next(i for i, s in enumerate(steps) if s.cell is self.setup and s.is_masters)
        steps = [*steps[:at], Step(_after_setup(key), None, ""), *steps[at:]]
        return steps, origins.get(key, "another class's copy")


@lru_cache(16)
def _after_setup(key: str | None) -> Cell:
    # Its own globals, so that the helpers too are out of reach of the student's names.
    body = "".join(f"    {line}\n" for line in _IN_WORKER.splitlines())
    source = f"""{class_line(key)}
def {HELPERS}():
{body}    return _helpers
{HELPERS} = type({HELPERS})({HELPERS}.__code__, {{"__builtins__": __builtins__}})()(globals())
"""
    node = {"cell_type": "code", "source": source, "metadata": {}}
    return Cell("after-setup", Role.GIVEN, "", source, node, frozenset())
