"""The result of an ordinary assignment, from what each of its cells did.

Its tests need the student's live objects, so they run in the worker, and the student's code can
read them there. Feedback therefore quotes nothing that the worker says once a hidden test has run.
"""

import builtins
import re
from dataclasses import dataclass

from autograder.errors import NotGradable
from autograder.homework.master import Role, source_of
from autograder.homework.ordinary.master import OrdinaryCell, OrdinaryHomework
from autograder.judge.ordinary.kernel_handle import IF_TRUSTED, Outcome
from autograder.judge.stock_scores import doubtful_score, stock_score
from autograder.results import ELSEWHERE, CellResult, QuestionResult, Result, printable
from autograder.sandbox.obstacles import NEEDS_MEMORY, STARTS_PROCESS, WRITES_LARGE_FILE
from autograder.submissions.ordinary_work import (
    Placed,
    Work,
)

VISIBLE, HIDDEN = "The tests that you can see in `{}`.", "The hidden tests in `{}`."

_ONLY_SHOWS = re.compile(
    r"\s*(ls|dir|cat|head|tail|grep|sort|pwd|wc|echo|date|which|tree|clear|nvidia-smi"
    r"|(\S+ -m )?pip3? (list|show|freeze)|\S+ --version)\b[^>;&\n]*"
)
_SOMETHING_MISSING = ("NameError", "FileNotFoundError", "ModuleNotFoundError")
_PATH = re.compile(r"[\w./-]+")
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_BINDS_UNSEEN = re.compile(r"import +\*|%(run|store)\b|\b(exec|globals)\(")
_UNQUOTED = "uses another process, the network or files that are out of reach"
_OUT_OF_MEMORY = f"its code {NEEDS_MEMORY} (raise that, or let the test fail: {IF_TRUSTED})"
# What a given cell meets only because of the student's code or data.
_NEVER_GIVEN = (STARTS_PROCESS, WRITES_LARGE_FILE, NEEDS_MEMORY)
_NOT_INSTALLED = (
    "its code installs a package, which is never done here, and then misses one "
    "(install it yourself, then use --student and --force)"
)


@dataclass(eq=False)
class Ran:
    placed: Placed
    outcome: Outcome
    stopped: str = ""
    is_quotable: bool = False  # no hidden test had run before it


class Verdicts:
    def __init__(self, homework: OrdinaryHomework, work: Work, ran: dict[str, list[Ran]]) -> None:
        self.master, self.options = homework.master, homework.options
        self.ran = [each for cells in ran.values() for each in cells]
        self.by_cell = {each.placed.cell: each for each in self.ran}
        self.repairs, self.is_source = list(work.repairs), work.is_source
        self.own_files = {name for name in work.files if not name.endswith((".ipynb", ".py"))}

    def result(self) -> Result:
        questions = []
        for asked in self.master.questions.values():
            question = QuestionResult(asked.id, asked.title)
            for cell in asked.cells:
                assert isinstance(cell, OrdinaryCell)
                if cell.role in (Role.ANSWER, Role.WRITTEN):
                    question.answers[cell.id] = self._answer(cell)
                if cell.role is Role.WRITTEN:
                    earned = None if question.answers[cell.id] else 0
                    question.cells.append(CellResult(cell.id, cell.points, earned, True))
                elif cell.role is Role.TEST:
                    question.cells.append(self._verdict(cell))
            question.errors = self._errors(asked.id)[:10]
            questions.append(question)
        for each in self.ran:
            is_news = self.is_source or self._is_students_own(each.placed)
            is_read = self.is_source and each.outcome.obstacle
            commands = each.outcome.commands if is_read else _commands_with_effect(each) * is_news
            self.repairs += [f"Passed over the shell command {printable(c)!r}." for c in commands]
        return Result(questions, repairs=self.repairs[:100])

    def _answer(self, cell: OrdinaryCell) -> str:
        """Empty if there is none: nbgrader gives 0 for an untouched cell or a missing notebook."""
        if cell not in self.by_cell:
            return ""
        position = self.ran.index(self.by_cell[cell])
        placed = self.ran[position].placed
        if cell.is_task or placed.handed is None:
            return ELSEWHERE if cell.role is Role.WRITTEN else ""
        if placed.typed != source_of(cell.released):
            return placed.typed or ELSEWHERE
        below = [each.placed for each in self.ran[position + 1 : position + 2]]
        added = [p.typed for p in below if not p.cell and self._is_students_own(p)]
        if cell.role is Role.WRITTEN and added:
            self.repairs.append(f"Written answer {cell.id} is blank, but has a new cell below it.")
            return added[0]
        return ""

    def _is_students_own(self, placed: Placed) -> bool:
        lines = {line.strip() for line in placed.typed.splitlines()}
        return not placed.is_locked and bool(lines - self.master.lines - {""})

    def _verdict(self, cell: OrdinaryCell) -> CellResult:
        verdict = CellResult(cell.id, cell.points, 0)
        if (ran := self.by_cell.get(cell)) is None:
            verdict.cause = f"{cell.notebook}.ipynb was not handed in."
            return verdict
        outcome, pattern = ran.outcome, self.options.harmless_stderr
        warned = [
            text for text in outcome.stderr if text and not (pattern and re.search(pattern, text))
        ]
        if ran.stopped:
            verdict.cause = f"Your code {ran.stopped}."
        elif outcome.error and outcome.value is None:  # nbgrader stops at whichever is first
            verdict.cause = _cause(ran)
        elif warned:
            verdict.cause = "A warning or other error output appeared, which fails a test cell."
            verdict.cause += f" {printable(warned[0])}" * ran.is_quotable
        else:
            verdict.earned = score = stock_score(outcome.value, cell.points)
            if score > cell.points:
                raise NotGradable(
                    f"test {cell.id} gives {score:g}, more than its {cell.points:g} points"
                )
            verdict.passed = verdict.earned == cell.points
            verdict.cause = "" if verdict.passed else "This test gives partial credit."
            self.repairs += doubtful_score(outcome.value, cell.id)
        if not verdict.passed and not self.is_source:
            self._hold_if_confinement_is_the_cause(ran)
        requirement = HIDDEN if has_hidden_part(ran.placed) else VISIBLE
        if outcome.error and _visible_line(ran):
            requirement = VISIBLE
        verdict.requirements = [requirement.format(cell.grade_id)]
        verdict.failed = "" if verdict.passed else verdict.requirements[0]
        return verdict

    def _hold_if_confinement_is_the_cause(self, test: Ran) -> None:
        """It may be if it stopped this question's code, or earlier code whose work is missed."""
        before = self.ran[: self.ran.index(test) + 1]
        near = [each for each in before if each.placed.question == test.placed.question]
        missed = {_kind(each) for each in near if each.outcome.error} & {*_SOMETHING_MISSING}
        for each in reversed(before):
            is_needed = missed != {"NameError"} or _may_define_missed_name(each, before)
            if obstacle := self._obstacle(each, test, missed if is_needed else set()):
                if obstacle == NEEDS_MEMORY:
                    raise NotGradable(_OUT_OF_MEMORY)
                # The student reads this too, and the worker may have seen a hidden test.
                is_typed = obstacle in map(_runs, _shell_lines(each.placed))
                is_safe = each.is_quotable or obstacle == WRITES_LARGE_FILE or is_typed
                tried = printable(obstacle) if is_safe else _UNQUOTED
                cell = f"cell {each.placed.cell.id}" if each.placed.cell else "an added cell"
                is_given = is_typed and each.placed.is_locked
                who = f"the source's {cell}" if is_given else f"its code, in {cell},"
                raise NotGradable(f"{who} {tried}, which confined code cannot do ({IF_TRUSTED})")
        installs = any(
            each.outcome.installs and self._is_students_own(each.placed) for each in before
        )
        lacks = any(each.outcome.error and _kind(each) == "ModuleNotFoundError" for each in before)
        if missed and installs and lacks:
            raise NotGradable(_NOT_INSTALLED)

    def _obstacle(self, ran: Ran, test: Ran, missed: set[str]) -> str:
        """The source met the obstacles of the given code too, and did without them."""
        outcome, given = ran.outcome, self.master.lines
        is_near = ran.placed.question == test.placed.question
        is_own = ran is test or self._is_students_own(ran.placed)
        for command in _commands_with_effect(ran):
            is_new = is_own and not any(command in line for line in given)
            # The source did without the command, but had no files left over from an earlier run.
            meets_leftover = not is_new and self.own_files.intersection(re.findall(_PATH, command))
            if missed - {"NameError"} or (is_new and is_near) or meets_leftover:
                return _runs(command)
        if outcome.error and outcome.error.inner_code:  # a given cell may call the student's code
            is_own |= outcome.error.inner_code not in given
        if is_near:
            return outcome.obstacle if is_own or outcome.obstacle in _NEVER_GIVEN else ""
        is_cut_short = outcome.obstacle == WRITES_LARGE_FILE  # its reader can fail in any way
        return outcome.obstacle if is_own and (missed or is_cut_short) else ""

    def _errors(self, question: str) -> list[str]:
        errors = []
        for each in self.ran:
            cell = each.placed.cell
            if each.placed.question == question and not (cell and cell.role is Role.TEST):
                errors += [f"a cell {each.stopped}"] if each.stopped else _error(each)
        return errors


def refuse_commands_in_tests(ran: dict[str, list[Ran]]) -> None:
    """With its command passed over, a test could pass whatever the student wrote."""
    for each in (each for cells in ran.values() for each in cells):
        if each.placed.cell and each.placed.cell.role is Role.TEST:
            is_read = each.outcome.obstacle or re.search(r"_exit_code|system\(", each.placed.source)
            for command in each.outcome.commands if is_read else _commands_with_effect(each):
                raise NotGradable(
                    f"test {each.placed.cell.id} runs the shell command {command!r}, and confined "
                    "code cannot start programs (--trusted runs all notebooks unconfined)"
                )


def _may_define_missed_name(ran: Ran, cells: list[Ran]) -> bool:
    """Any later cell counts, since what it then failed to define may be what a test misses."""
    if not ran.outcome.obstacle:
        return False
    shared = (line for each in cells for line in re.findall(r"\bglobal .*", each.placed.source))
    words = set(re.findall(r"\w+", " ".join([ran.placed.source, *shared])))
    errors = (each.outcome.error for each in cells[cells.index(ran) + 1 :])
    missed = {name for error in errors if error for name in _UNDEFINED.findall(error.message)}
    return bool(missed & words or _BINDS_UNSEEN.search(ran.placed.source))


def _commands_with_effect(ran: Ran) -> list[str]:
    commands = ran.outcome.commands
    return [each for each in commands if not all(map(_ONLY_SHOWS.fullmatch, each.split("|")))]


def _runs(command: str) -> str:
    return f"runs the shell command {command!r}"


def _shell_lines(placed: Placed) -> list[str]:
    """Those that the student has seen."""
    return [line.partition("!")[2].strip()[:200] for line in _known_lines(placed) if "!" in line]


def _known_lines(placed: Placed) -> set[str]:
    released = source_of(placed.cell.released) if placed.cell and placed.is_locked else ""
    return {"", *(line.strip() for line in (released or placed.typed).splitlines())}


def has_hidden_part(placed: Placed) -> bool:
    lines = {line.strip() for line in placed.source.splitlines()}
    return placed.is_locked and not lines <= _known_lines(placed)


def _visible_line(ran: Ran) -> str:
    """The line that raised, if the student was given it."""
    lines = ran.placed.source.lstrip("\n").splitlines()  # IPython drops the leading blank ones
    number = ran.outcome.error.line if ran.outcome.error else 0
    line = lines[number - 1].strip() if 0 < number <= len(lines) else ""
    return line if line in _known_lines(ran.placed) else ""


def _kind(ran: Ran) -> str:
    assert ran.outcome.error
    found = vars(builtins).get(ran.outcome.error.kind)
    return found.__name__ if isinstance(found, type) else "an error"


def _calls_input(ran: Ran) -> bool:
    error = ran.outcome.error
    return bool(error and error.message.startswith("StdinNotImplementedError"))


def _error(ran: Ran) -> list[str]:
    if not ran.outcome.error:
        return []
    what = printable(ran.outcome.error.message) if ran.is_quotable else _kind(ran)
    what = "a cell calls input(), which nobody answers" if _calls_input(ran) else what
    return [f"{what.removesuffix(': ')}, at: {line}" if (line := _visible_line(ran)) else what]


def _cause(ran: Ran) -> str:
    assert ran.outcome.error
    if _calls_input(ran):
        return "Your code calls input(), which nobody answers while it is graded."
    if _kind(ran) == "NotImplementedError":
        return "Your code still raises NotImplementedError."
    if _visible_line(ran) or ran.is_quotable:
        return _error(ran)[0]
    return "" if _kind(ran) == "AssertionError" else f"The test ended in {_kind(ran)}."
