"""The checks of `verify` that need no worker: every version, the quick checks, and mutants."""

import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from autograder.course import Section
from autograder.homework.homework import Homework
from autograder.homework.kit.personal import _VERSIONS
from autograder.homework.local_run import LocalRun, tests_of
from autograder.homework.master import Cell, Role
from autograder.homework.mutants import mutants
from autograder.homework.preparing import ready_to_release
from autograder.homework.scored_cells import functions_asked_for


@dataclass
class Audit:
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the author to judge


class _TooSlow(BaseException):
    pass


def audit_homework(homework: Homework, sections: Mapping[str, Section]) -> Audit:
    audit, mistakes = Audit(), homework.mistakes
    homework = ready_to_release(homework, sections)
    master = homework.master
    answers = [cell for cell in master.having(Role.ANSWER) if tests_of(master, cell)]
    if not answers:
        return audit
    local_run = LocalRun(homework)
    caught: list[bool] = []
    tried = 0
    for answer in answers:
        rights = [answer.source, *mistakes.right.get(answer.id, [])]
        wrongs = [wrong.code for wrong in mistakes.wrong if wrong.answer == answer.id]
        wrongs += mistakes.unnamed.get(answer.id, []) + mistakes.slips.get(answer.id, [])
        if _is_personal(local_run, answer):
            audit.faults += _version_faults(local_run, answer)
        for number, code in enumerate(rights):
            if "✓" not in (said := _quick_check(local_run, answer, code) or "✓"):
                audit.faults.append(f"right answer {number} to {answer.id} is told: {said.strip()}")
        caught += ["✗" in _quick_check(local_run, answer, code) for code in wrongs]
        for name in functions_asked_for(answer.source):
            for constant in ("0", "1", "True", "None"):
                if _share(local_run, answer, f"def {name}(*a, **k): return {constant}") > 0:
                    audit.faults.append(f"{answer.id}: always returning {constant} earns points")
        for change, code in mutants(answer.source) if functions_asked_for(answer.source) else ():
            tried += 1
            if _share(local_run, answer, code) == 1:
                audit.notes.append(f"mutant of {answer.id} loses nothing: {change}")
    personal = [c for c in master.having(Role.TEST) if master.personal_names & c.reads]
    audit.notes.append(
        f"{tried - len(audit.notes)} of {tried} mutants lose points; quick checks catch "
        f"{sum(caught)} of {len(caught)} wrong answers; "
        f"{sum(cell.points for cell in personal):g} points are personal"
    )
    return audit


def _is_personal(local_run: LocalRun, answer: Cell) -> bool:
    master = local_run.master
    return any(master.personal_names & cell.reads for cell in tests_of(master, answer))


def _version_faults(local_run: LocalRun, answer: Cell) -> Iterator[str]:
    for version in range(_VERSIONS):
        if _share(local_run, answer, answer.source, version) < 1:
            yield f"the solution of {answer.id} loses points in version {version}"
            return
        if "✓" not in (said := _quick_check(local_run, answer, answer.source, version) or "✓"):
            yield f"the solution of {answer.id} is told in version {version}: {said.strip()}"
            return


def _quick_check(local_run: LocalRun, answer: Cell, code: str, version: int | None = None) -> str:
    check = local_run.master.by_id.get(f"{answer.id}-check")
    with local_run.trying(code, version):
        return local_run.run(check.source) if check else ""


def _share(local_run: LocalRun, answer: Cell, code: str, version: int | None = None) -> float:
    try:
        with _time_limit(), local_run.trying(code, version):
            return local_run.share(answer)
    except (Exception, _TooSlow):
        return 0


@contextmanager
def _time_limit() -> Iterator[None]:
    """A mutant may loop for ever."""

    def stop(*_: object) -> None:
        raise _TooSlow

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 2)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
