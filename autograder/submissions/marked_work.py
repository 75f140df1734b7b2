"""For each marked cell, a digest of all the work that a person may have looked at to mark it."""

import re
from functools import lru_cache
from pathlib import Path

from autograder.files import digest_of, file_digest, handed_in_files, work_digest
from autograder.homework.master import Cell, Master, Role
from autograder.results import Result
from autograder.submissions.matching import Match, defined_names
from autograder.submissions.plan import Step
from autograder.submissions.written import could_be_prose, remarks, written_answer


def describe_work(
    result: Result, folder: Path, match: Match, steps: list[Step], master: Master
) -> None:
    """Fill in what the result says about the work itself."""
    result.files, digests = work_digest(folder), cell_digests(folder, match, steps, master)
    for question in result.questions:
        absent = {name for name in question.answers if not match.positions(master.by_id[name])}
        for cell in question.cells:
            cell.work = digests[cell.cell_id]
            own = master.by_id[cell.cell_id].role
            lacking = (name for name in absent if master.by_id[name].role is Role.ANSWER)
            cell.absent = cell.cell_id in absent if own is Role.WRITTEN else any(lacking)


def cell_digests(folder: Path, match: Match, steps: list[Step], master: Master) -> dict[str, str]:
    """Each is the digest of the answer's text and, after a `+`, that of whatever else counts."""
    beside = [p for p in handed_in_files(folder) if ".ipynb" not in p.name.casefold()]
    files = sorted(map(file_digest, beside))
    own = [step for step in steps if step.handed]
    code = [step for step in own if step.is_code]
    digests = {}
    for cell in master.having(Role.TEST, Role.WRITTEN):
        if cell.role is Role.WRITTEN:
            texts = [written_answer(cell, steps, master, match.other_files).text]
            rest = _around_written(cell, own, master) + files
        else:
            answers = [c for c in master.questions[cell.question].cells if c.role in _ANSWERS]
            texts = [_text(answer, steps, match, master) for answer in answers]
            rest = _helpers(cell, code)
        parts = (texts, rest) if rest else (texts,)
        digests[cell.id] = "+".join(digest_of(*map(str.encode, part)) for part in parts)
    return digests


_ANSWERS = (Role.ANSWER, Role.WRITTEN)


def _text(cell: Cell, steps: list[Step], match: Match, master: Master) -> str:
    if cell.role is Role.WRITTEN:
        return written_answer(cell, steps, master, match.other_files).text
    return "\n\n".join(_source(step) for step in steps if step.cell is cell and step.handed)


def _around_written(cell: Cell, own: list[Step], master: Master) -> list[str]:
    """Pictures and code under its question, and prose that no other written answer claims."""
    is_blank = not any(_source(step).strip() for step in own if step.cell is cell)
    claimed = {other.question for other in master.having(Role.WRITTEN)}
    parts = []
    for step in own:
        assert step.handed
        is_near = step.question == cell.question
        if is_near and step.role is Role.WRITTEN and step.cell is not cell:
            continue
        if is_near or (could_be_prose(step) and (is_blank or step.question not in claimed)):
            pictures = [*step.handed.attachments.values(), *step.handed.pictures]
            parts += ["".join(data.split()) for picture in pictures for data in picture.values()]
            parts += [_source(step).strip()] * (step.cell is not cell)
        elif is_blank:
            parts += remarks(_source(step), master)
    return list(filter(None, parts))


def _helpers(test: Cell, code: list[Step]) -> list[str]:
    """Every code cell that the student added, and the other answers that this one uses."""
    used = {step for step in code if step.question == test.question}
    names, more = set(test.reads), used
    for _ in code:
        names.update(*(_words(_source(step)) for step in more))
        more = {s for s in code if s not in used and names & defined_names(_source(s))}
        if not more:
            break
        used |= more
    return [
        _source(step).strip()
        for step in code
        if step.role in (None, Role.FREE) or (step in used and step.question != test.question)
    ]


@lru_cache(256)
def _words(source: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", source))


def _source(step: Step) -> str:
    return step.handed.source if step.handed else ""
