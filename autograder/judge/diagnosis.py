"""Naming a known mistake: the student's answer must behave like it on every public example."""

import ast
import math
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from numbers import Real
from typing import Any

from autograder.homework.kit.calls import _NOT_DATA, _as_typed
from autograder.homework.kit.closeness import _is_table, as_built_in, values_agree
from autograder.homework.kit.evidence import _is_distinctive, _reach
from autograder.homework.kit.tables import _as_shown, _comparable
from autograder.homework.master import Master, Role
from autograder.homework.mistakes import Illustration, Mistakes, Wrong
from autograder.names import read_names
from autograder.results import Finding
from autograder.sandbox.rpc import built_in_name


@dataclass(frozen=True)
class Raised:
    kind: str


def outcome(expression: str, namespace: dict[str, Any]) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return eval(_compiled(expression), namespace)
    except Exception as error:
        return Raised(built_in_name(type(error)))


@cache
def _compiled(source: str, mode: str = "eval") -> Any:
    return compile(source, "<example>", mode)


@cache
def jittered(example: str) -> str:
    """The example with each number in its `np.array([...])` arguments moved by up to 3%."""
    tree, count = ast.parse(example), 0
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "np.array":
            for number in (n for n in ast.walk(node) if isinstance(n, ast.Constant)):
                if type(number.value) in (int, float):
                    count += 1
                    number.value *= 1 + 0.03 * (count * 0.618034 % 1)  # type: ignore[operator]
    return ast.unparse(tree) if count else ""


def alike(first: Any, second: Any, tolerance: float) -> bool:
    if _is_table(second):
        first, second = _comparable(first, second)
    return values_agree(first, second, tolerance + 1e-12, 1e-7, ignore_case=True)


def _could_be(theirs: Any, mistaken: Any, wrong: Wrong) -> bool:
    """A number that was set must agree to its last decimal: a near one may have another cause."""
    is_set = wrong.illustration and isinstance(theirs, float) and math.isfinite(theirs)
    return alike(theirs, mistaken, min(wrong.tolerance, _reach(theirs) if is_set else math.inf))


def _holds_any(value: Any, others: Sequence[Any]) -> bool:
    parts = [value, *value] if isinstance(value, tuple) else [value]
    return any(alike(part, other, 0) for part in parts for other in others)


def _wrong_entries(value: Any, right: Any, tolerance: float) -> list[Any]:
    value, right = as_built_in(value), as_built_in(right)
    if isinstance(value, list) and isinstance(right, list) and len(value) == len(right):
        pairs = zip(value, right, strict=True)
        return [entry for pair in pairs for entry in _wrong_entries(*pair, tolerance)]
    return [] if alike(value, right, tolerance) else [value]


def in_words(value: Any) -> str:
    value = _as_shown(value)
    match value:
        case Raised(kind):
            return f"raises {kind}"
        case bool() | None | str():
            return repr(value.strip() if isinstance(value, str) else value)
        case Real():
            return f"{float(value):.5g}"
        case date():
            return str(value).removesuffix(" 00:00:00")
        case dict():
            return "{" + ", ".join(f"{in_words(k)}: {in_words(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(in_words, value[:12])) + (", …]" if value[12:] else "]")
    return _NOT_DATA


class Diagnosis:
    def __init__(
        self, master: Master, mistakes: Mistakes, given: Callable[[], dict[str, Any]]
    ) -> None:
        """`given()` returns what the master's set-up and data cells define."""
        self.master, self.mistakes, self.given = master, mistakes, given
        self.wrong: dict[str, list[Wrong]] = defaultdict(list)  # by question
        self.reads: dict[str, set[str]] = defaultdict(set)
        for wrong in mistakes.wrong:
            question = master.by_id[wrong.answer].question
            self.wrong[question].append(wrong)
            for example in wrong.examples:
                self.reads[question] |= read_names(example) & master.student_names
        self.class_state = given().get("_class")
        self._solved: dict[str, Any] = {}
        self._mistaken_names = cache(self._define)
        self._outcomes = lru_cache(2000)(self._run)

    def findings(
        self,
        question: str,
        answers: dict[str, Any],
        seed: str,
        trials: dict[str, list[Any]] | None,
        ambiguous: Sequence[Any] = (),
    ) -> list[Finding]:
        """`trials` holds, for each answer that lost points, its failed runs on hidden inputs.

        No mistake is named for an `ambiguous` value, which other mistakes give too.
        """
        namespace = self.given() | answers
        theirs = cache(lambda example: outcome(example, namespace))
        found: dict[str, Finding] = {}
        covered: dict[str, set[str]] = {}  # by mistake: the wrong values that it accounts for
        for wrong in self.wrong[question]:
            if trials is not None and wrong.answer not in trials:
                continue
            mistaken = self.outcomes(wrong, seed)
            if all(_could_be(theirs(e), value, wrong) for e, value in mistaken.items()):
                right = self.outcomes(wrong, seed, right=True)
                telling = [e for e in right if not alike(theirs(e), right[e], wrong.tolerance)]
                if wrong.illustration and (
                    any(_holds_any(theirs(e), ambiguous) for e in telling)
                    or self.could_be_chance(wrong, seed)
                ):
                    continue
                is_new = telling and wrong.mistake not in found
                failed = (trials or {}).get(wrong.answer, [])
                if is_new and (
                    self._explains(wrong, failed)
                    if failed
                    else self._agrees_nearby(wrong, seed, theirs)
                ):
                    example = telling[0]
                    found[wrong.mistake] = self._finding(wrong, example, mistaken, right)
                    covered[wrong.mistake] = set(telling) if wrong.illustration else set()
        # One mistake that accounts for several wrong values is likelier than one for each.
        return [
            finding
            for name, finding in found.items()
            if not any(set() < covered[name] < other for other in covered.values())
        ]

    def could_be_chance(self, wrong: Wrong, seed: str) -> bool:
        """Whether the mistake's values are numbers so plain that other workings give them too."""
        if not wrong.illustration:  # a function, which is tried on many inputs
            return False
        mistaken, right = self.outcomes(wrong, seed), self.outcomes(wrong, seed, right=True)
        entries = _wrong_entries([*mistaken.values()], [*right.values()], wrong.tolerance)
        are_numbers = all(isinstance(x, Real) and not isinstance(x, bool) for x in entries)
        return are_numbers and not _is_distinctive(entries)

    def _explains(self, wrong: Wrong, trials: list[Any]) -> bool:
        """Agreeing on a few examples can be chance: it must also explain a test that failed."""
        names = self._mistaken_names(wrong.code)
        explained = [trial for trial in trials if trial.goes_wrong_like(names.get(trial.name))]
        for trial in explained:
            trial.named = self.mistakes.explanations[wrong.mistake].title
        return bool(explained)

    def _agrees_nearby(self, wrong: Wrong, seed: str, theirs: Callable[[str], Any]) -> bool:
        """With no such test, other numbers show whether round ones agreed by chance."""
        nearby = tuple(filter(None, map(jittered, wrong.examples)))
        found = self._outcomes(wrong.code, nearby, *self._numbers(wrong, seed)) if nearby else {}
        return all(
            isinstance(value, Raised) or alike(theirs(example), value, wrong.tolerance)
            for example, value in found.items()
        )

    def _define(self, code: str) -> dict[str, Any]:
        names = self._solved | self.given()
        exec(code, names)
        return names

    def is_personal(self, wrong: Wrong) -> bool:
        return bool(self.master.personal_names & self.master.by_id[wrong.answer].reads)

    def outcomes(self, wrong: Wrong, seed: str, *, right: bool = False) -> dict[str, Any]:
        """What the mistake, or the solution, gives on each of the mistake's examples."""
        code = self.master.by_id[wrong.answer].source if right else wrong.code
        return self._outcomes(code, wrong.examples, *self._numbers(wrong, seed))

    def right_results(self, answer: str) -> dict[str, Any]:
        """What the solution gives on the answer's public examples."""
        examples = tuple(self.mistakes.examples.get(answer, ()))
        return self._outcomes(self.master.by_id[answer].source, examples, "", "")

    def _numbers(self, wrong: Wrong, seed: str) -> tuple[str, str]:
        """What the mistake's values depend on: the seed, and the class's key."""
        return (seed, repr(self.class_state)) if self.is_personal(wrong) else ("", "")

    def _solution_names(self) -> dict[str, Any]:
        if not self._solved:
            names = self.given()
            is_lacking = self.master.is_used(self.master.given_names - names.keys())
            for cell in self.master.having(Role.GIVEN, Role.SEED, Role.FREE, Role.ANSWER):
                if cell.role is not Role.GIVEN or (is_lacking and cell.binds - names.keys()):
                    exec(cell.source, names)
            self._solved = names
        return self._solved

    def _run(self, code: str, examples: tuple[str, ...], seed: str, _: str) -> dict[str, Any]:
        namespace = self._solution_names() | self.given() | {str(self.master.seed_name): seed}
        try:
            with warnings.catch_warnings(action="ignore"):
                exec(_compiled(self.master.personal_setup, "exec"), namespace)
                exec(_compiled(code, "exec"), namespace)
        except Exception as error:  # a mistake that no longer fits the master matches nobody
            return dict.fromkeys(examples, Raised(f"{error!r} in the mistake's own code"))
        return {example: outcome(example, namespace) for example in examples}

    def illustrated(self, illustration: Illustration) -> tuple[str, str, str]:
        """Its setting, the mistake's value and the right one."""
        names = self._solution_names()
        wrong, right = (outcome(e, dict(names)) for e in (illustration.wrong, illustration.right))
        return illustration.setting, in_words(wrong), in_words(right)

    def _finding(
        self, wrong: Wrong, example: str, mistaken: dict[str, Any], right: dict[str, Any]
    ) -> Finding:
        """Shows the mistake's value, since the student's digits could smuggle hidden inputs."""
        words = self.mistakes.explanations[wrong.mistake]
        answer = ""
        if wrong.illustration:
            shown = self.illustrated(wrong.illustration)
            value = as_built_in(mistaken[example])
            is_condition = value is True and not re.fullmatch(r"\w+(\[.*])?", example)
            answer = example if is_condition else f"{example} = {in_words(value)}"
        else:
            results = in_words(mistaken[example]), in_words(right[example])
            call, yours, ours = _as_typed(example, *results)
            shown = call, yours, ours
        return Finding(wrong.mistake, words.title, words.explanation, words.section, *shown, answer)
