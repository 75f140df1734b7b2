"""Testing a homework's tests: right answers lose nothing; known mistakes are caught and named."""

import ast
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from itertools import combinations

from autograder.homework.homework import Homework
from autograder.homework.kit import kit_source
from autograder.homework.kit.values import _AMBIGUOUS
from autograder.homework.local_run import tests_of
from autograder.homework.master import Master, Node, Role
from autograder.homework.mistakes import Mistakes, Wrong
from autograder.homework.release_lines import sections_to_read
from autograder.homework.rules import own_work_faults
from autograder.homework.scored_cells import functions_asked_for
from autograder.homework.simulation import filled_in, simulated_ids, solutions
from autograder.judge.diagnosis import Diagnosis, Raised, alike, in_words
from autograder.judge.pool import Judges
from autograder.judge.self_test import CANNOT_CROSS, passes_locally
from autograder.names import bound_names, read_names
from autograder.results import CellResult, QuestionResult, Result

SEEDS_GRADED = 20
SEEDS_COMPARED = 200
_UNUSABLE = "has an example that does not show it"
_AS_MASTER = "the master as"
_UNDEFINED = in_words(Raised("NameError"))


@dataclass(frozen=True)
class Trial:
    name: str
    notebook: Node
    fault: Callable[[Result], str]  # empty if the result is as it should be


def find_faults(pool: Judges, homework: Homework, sections: Container[str]) -> list[str]:
    grader, mistakes = pool.grader, pool.grader.diagnosis.mistakes
    trials = list(_trials(grader.diagnosis))
    by_notebook = {id(trial.notebook): trial for trial in trials}
    faults = [*_design_faults(grader.master, mistakes, sections), *_coincidences(grader.diagnosis)]
    faults += _unusable_illustrations(grader.diagnosis)
    given = [cell.source for cell in grader.master.having(Role.GIVEN)]
    faults += own_work_faults(given, grader.master.student_names)
    lost: dict[str, list[CellResult]] = defaultdict(list)  # by the master's own solutions
    told: set[str] = set()  # one broken test fails in the same way for every seed
    for notebook, result in pool.grade(trial.notebook for trial in trials):
        trial = by_notebook[id(notebook)]
        fault = result.not_graded.reason if result.not_graded else trial.fault(result)
        if fault and fault not in told:
            faults.append(f"{trial.name}: {fault}")
        if trial.name.startswith(_AS_MASTER):
            told.add(fault)
            for cell in (c for c in result.cells if not c.written and not c.passed):
                lost[cell.cell_id].append(cell)
    always = (results[0] for results in lost.values() if len(results) > SEEDS_GRADED)
    return faults + [f"{c.cell_id}: {CANNOT_CROSS}" for c in always if passes_locally(homework, c)]


def _trials(diagnosis: Diagnosis) -> Iterator[Trial]:
    master, mistakes = diagnosis.master, diagnosis.mistakes
    solved = solutions(master)
    yield Trial("a blank notebook", filled_in(master, {}, "blank"), _earns_something)
    for seed in ["", *simulated_ids(SEEDS_GRADED)]:
        notebook = filled_in(master, solved, seed)
        yield Trial(f"{_AS_MASTER} {seed!r}", notebook, _loses_something)

    def trial(name: str, answer: str, code: str, fault: Callable[[Result], str]) -> Trial:
        def first_fault(result: Result) -> str:
            return fault(result) or _costs_twice(master, answer, result)

        return Trial(name, filled_in(master, solved | {answer: code}, name), first_fault)

    for answer, variants in mistakes.right.items():
        for number, code in enumerate(variants, 1):
            yield trial(f"right answer {number} to {answer}", answer, code, _loses_something)
    for answer, variants in mistakes.unnamed.items():
        for number, code in enumerate(variants, 1):
            fault = _not_caught_as(master.by_id[answer].question, [])
            yield trial(f"unnamed answer {number} to {answer}", answer, code, fault)
    for answer, variants in mistakes.slips.items():
        for number, code in enumerate(variants, 1):
            yield trial(f"slip {number} in {answer}", answer, code, _keeps_most(master, answer))
    for wrong in mistakes.wrong:
        name = f"{wrong.mistake} in {wrong.answer}"
        named = [] if diagnosis.could_be_chance(wrong, name) else [wrong.mistake]
        fault = _not_caught_as(master.by_id[wrong.answer].question, named)
        yield trial(name, wrong.answer, wrong.code, fault)


def _lost(questions: list[QuestionResult]) -> list[str]:
    return [
        f"{cell.cell_id} ({' '.join(filter(None, [cell.failed, cell.cause, *question.errors]))})"
        for question in questions
        for cell in question.cells
        if not cell.written and not cell.passed
    ]


def _earns_something(result: Result) -> str:
    earned = [verdict.cell_id for verdict in result.cells if verdict.earned != 0]
    return f"earns marks in {', '.join(earned)}" if earned else ""


def _loses_something(result: Result) -> str:
    lost = _lost(result.questions)
    return f"loses {', '.join(lost)}" if lost else " ".join(result.repairs)


def _costs_twice(master: Master, answer: str, result: Result) -> str:
    """Only tests with points of their own get a second try with a right earlier function."""
    own = {cell.id for cell in tests_of(master, master.by_id[answer])}
    lost = [c.cell_id for c in result.cells if c.tests and not c.passed and c.cell_id not in own]
    return f"also costs marks in {', '.join(lost)}" if lost else ""


def _keeps_most(master: Master, answer: str) -> Callable[[Result], str]:
    own = {cell.id for cell in tests_of(master, master.by_id[answer])}

    def fault(result: Result) -> str:
        tests = [test for cell in result.cells if cell.cell_id in own for test in cell.tests]
        score = sum((test.points or 1) * test.share for test in tests)  # if optional, alike
        points = sum(test.points or 1 for test in tests)
        is_fair = points / 2 <= score < points
        return _unexplained(result) if is_fair else f"earns {score:g} of {points:g}"

    return fault


def _unexplained(result: Result) -> str:
    tests = (test for cell in result.cells for test in cell.tests)
    silent = [t.text for t in tests if t.share < 1 and not (t.reason or t.call)]
    return f"is given no reason for: {' '.join(silent)}" if silent else ""


def _not_caught_as(asked: str, expected: list[str]) -> Callable[[Result], str]:
    def fault(result: Result) -> str:
        question = next(question for question in result.questions if question.id == asked)
        named = [finding.mistake for finding in question.findings]
        if not _lost([question]):
            return "loses no marks"
        is_ambiguous = any(_AMBIGUOUS in t.reason for cell in question.cells for t in cell.tests)
        if named != expected and (named or not is_ambiguous):
            return f"is named as {', '.join(named) or 'nothing'} {' '.join(question.errors)}"
        shown = [finding for finding in question.findings if not finding.answer]
        unusable = [f for f in shown if f.yours in (f.right, _UNDEFINED)]
        return _UNUSABLE if unusable else _unexplained(result)

    return fault


def _unusable_illustrations(diagnosis: Diagnosis) -> Iterator[str]:
    """Apart from the trials, whose numbers may be too plain for a mistake to be named."""
    for wrong in diagnosis.mistakes.wrong:
        if wrong.illustration:
            _, mistaken, right = diagnosis.illustrated(wrong.illustration)
            if mistaken in (right, _UNDEFINED):
                yield f"{wrong.mistake} in {wrong.answer}: {_UNUSABLE}"


def _design_faults(master: Master, mistakes: Mistakes, sections: Container[str]) -> Iterator[str]:
    for name, words in mistakes.explanations.items():
        if words.section not in sections:
            yield f"{name}: the book has no section {words.section}"
    for name in mistakes.explanations.keys() - {wrong.mistake for wrong in mistakes.wrong}:
        yield f"{name}: no answer shows this mistake"
    for label in (label for cell in master.cells for label in sections_to_read(cell.source)):
        if label not in sections:
            yield f"a question names {label}, and the book has no such section"
    helpers = bound_names(kit_source())
    for cell in master.having(Role.CHECK, Role.ANSWER):
        for name in sorted(cell.binds & helpers):
            yield f"{cell.id}: sets {name}, which the set-up cell needs"
    for cell in master.having(Role.WRITTEN):
        if not cell.rubric:
            yield f"{cell.id}: its model answer has no **Rubric**"
    for cell in master.having(Role.TEST):
        for node in ast.parse(cell.source).body:
            is_test = isinstance(node, ast.FunctionDef) and node.name in cell.requirements
            if is_test and not ast.get_docstring(node):  # type: ignore[arg-type]
                yield f"{cell.id}: a test has no docstring to state its requirement"
        for call in ast.walk(ast.parse(cell.source)):
            if _lacks_steps(call):
                yield f"{cell.id}: assert_close needs `steps`, to say what a student should check"
    for answer in master.having(Role.ANSWER):
        for cell in tests_of(master, answer) if functions_asked_for(answer.source) else ():
            if cell.reads & {"assert_close", "assert_choice"}:
                yield f"{cell.id}: would show a result on hidden inputs; use assert_agrees"
    for wrong in mistakes.wrong:
        if not wrong.illustration and not _only_calls_functions(wrong, master):
            yield f"{wrong.mistake} in {wrong.answer}: needs an illustration, to hide the answer"


def _lacks_steps(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Call)
        and ast.unparse(node.func) == "assert_close"
        and all(keyword.arg != "steps" for keyword in node.keywords)
    )


def _only_calls_functions(wrong: Wrong, master: Master) -> bool:
    cell = master.by_id[wrong.answer]
    functions = {n.name for n in ast.parse(cell.source).body if isinstance(n, ast.FunctionDef)}
    return not any(read_names(example) & cell.binds - functions for example in wrong.examples)


def _coincidences(diagnosis: Diagnosis) -> Iterator[str]:
    """With anyone's personal numbers, a mistake must differ from the answer and from the others."""
    personal = [wrong for wrong in diagnosis.mistakes.wrong if diagnosis.is_personal(wrong)]
    found: dict[str, str] = {}
    for seed in simulated_ids(SEEDS_COMPARED):
        outcomes = {wrong: diagnosis.outcomes(wrong, seed) for wrong in personal}
        for wrong in personal:
            if alike(
                outcomes[wrong],
                diagnosis.outcomes(wrong, seed, right=True),
                2 * wrong.tolerance,
            ):
                found.setdefault(f"{wrong.mistake} in {wrong.answer} is right", seed)
        for one, other in combinations(personal, 2):
            rivals = one.answer == other.answer and one.mistake != other.mistake
            if rivals and alike(outcomes[one], outcomes[other], 2 * one.tolerance):
                found.setdefault(f"{one.mistake} looks like {other.mistake}", seed)
    yield from (f"{fault} for {seed}" for fault, seed in found.items())
