"""Count how fairly the homework treats answers that were written without sight of the masters.

    python benchmarks/unlisted_answers.py prepare FOLDER
    python benchmarks/unlisted_answers.py grade FOLDER

`prepare` makes a class, and writes FOLDER/solve/hwN/ for a solver: questions.md, the given cells as
given.py, and any data files. The solver adds answers.py, in which a line such as

    # %% mae near: divides by n - 1

starts an answer to the cell `mae`, with its label (right, near or wrong) and what it does.

`grade` puts each answer into a notebook of the solver's first right answers, grades that, and runs
its quick check. It prints the counts, and writes FOLDER/read/hwN.md: all that a student is told
about each answer that is faulty or loses points. Whether that is true and useful takes a reader.

The quick checks run unconfined, so use only answers that you trust.
"""

import argparse
import contextlib
import io
import json
import multiprocessing
import os
import re
import signal
import warnings
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from bs4 import BeautifulSoup

from autograder.api import create_class, open_class
from autograder.files import write_files, write_whole
from autograder.homework.homework import course_homework
from autograder.homework.local_run import tests_of
from autograder.homework.magics import plain_python
from autograder.homework.master import Master, Node, Role, source_of
from autograder.homework.simulation import filled_in
from autograder.results import Result
from regcourse.definition import REGRESSION

_START = re.compile(r"^# %% (\S+) (right|near|wrong): (.*)\n", re.M)
_DATA = re.compile(r"[-\d.,\[\]]{400,}")
_CHECK_SECONDS = 20


@dataclass(frozen=True)
class Answer:
    student: str
    cell: str
    label: str
    description: str
    code: str


def seed_of(name: str) -> str:
    return f"solver-{name}"


def prepare(folder: Path) -> None:
    class_ = create_class(folder / "class")
    for name in class_.homeworks():
        master, questions, given = class_.master(name), [], []
        for cell, node in zip(
            master.cells, filled_in(master, {}, seed_of(name))["cells"], strict=True
        ):
            text = source_of(node)
            if cell.role in (Role.GIVEN, Role.SEED):
                given.append(plain_python(text))
            if not cell.is_code:
                questions.append(text)
            elif cell is not master.having(Role.GIVEN)[0]:  # the set-up cell is folded away
                questions.append(f"```python {cell.role.name.lower()} cell {cell.id}\n{text}\n```")
        place = folder / "solve" / name
        write_whole(place / "questions.md", _DATA.sub("...", "\n\n".join(questions)))
        write_whole(place / "given.py", "\n\n".join(given))
        write_files(place, course_homework(REGRESSION, name).files)


def read_answers(path: Path) -> list[Answer]:
    parts = _START.split(path.read_text())[1:]
    return [Answer(f"a{at // 4:03}", *parts[at : at + 4]) for at in range(0, len(parts), 4)]


def notebook_with(answer: Answer, answers: list[Answer], master: Master) -> Node:
    first_right = {each.cell: each.code for each in reversed(answers) if each.label == "right"}
    return filled_in(master, first_right | {answer.cell: answer.code}, seed_of(master.name))


def quick_check(place: Path, sources: list[str]) -> str:
    """What the last of these cells prints. Each call has a process of its own."""
    os.chdir(place)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    names: dict[str, object] = {"__name__": "__main__"}
    for source in sources:
        signal.alarm(_CHECK_SECONDS)
        with (
            contextlib.redirect_stdout(io.StringIO()) as printed,
            warnings.catch_warnings(action="ignore"),
            contextlib.suppress(Exception, KeyboardInterrupt),
        ):
            exec(plain_python(source), names)
    signal.alarm(0)
    return printed.getvalue().strip()


def cells_to_check(answer: Answer, notebook: Node, master: Master) -> list[str]:
    nodes = zip(master.cells, notebook["cells"], strict=True)
    check = master.by_id[f"{answer.cell}-check"]
    before = takewhile(lambda pair: pair[0] is not check, nodes)
    run = (Role.GIVEN, Role.SEED, Role.ANSWER)
    return [*(source_of(node) for cell, node in before if cell.role in run), check.source]


def share_of(answer: Answer, result: Result, master: Master) -> float:
    own = {cell.id for cell in tests_of(master, master.by_id[answer.cell])}
    tests = [test for cell in result.cells if cell.cell_id in own for test in cell.tests]
    weights = [test.points or 1 for test in tests]  # the tests of an optional question count alike
    return sum(w * test.share for w, test in zip(weights, tests, strict=True)) / sum(weights)


def feedback_on(answer: Answer, page: str, master: Master) -> str:
    at = list(master.questions).index(master.by_id[answer.cell].question)
    page = re.sub("(</(th|td|dt)>)", r" | \1", page)
    parts = BeautifulSoup(page, "html.parser").select("h2[id^=q]")[at].find_next_siblings()
    own = takewhile(lambda part: part.name != "h2", parts)
    text = "\n".join(part.get_text() for part in own if part.name != "details")
    return re.sub(r"\n\s+", "\n", text)


def counts_of(label: str, share: float, told: str) -> dict[str, bool]:
    is_faulty = label != "right"
    return {
        "Right answers": not is_faulty,
        "  that lost points": not is_faulty and share < 1,
        "  that a quick check refused": not is_faulty and "✓" not in told,
        "Near misses": label == "near",
        "  that scored zero": label == "near" and share == 0,
        "  with full marks": label == "near" and share == 1,
        "Faulty answers": is_faulty,
        "  that a quick check caught": is_faulty and "✓" not in told,
        "  that had a loss": is_faulty and share < 1,
    }


def grade(folder: Path, name: str) -> Counter[str]:
    class_, place = open_class(folder / "class"), folder / "solve" / name
    master, answers = class_.master(name), read_answers(place / "answers.py")
    notebooks = {answer: notebook_with(answer, answers, master) for answer in answers}
    for answer, notebook in notebooks.items():
        path = class_.folder.submitted(answer.student, name) / f"{name}.ipynb"
        write_whole(path, json.dumps(notebook))
    class_.grade(name)
    jobs = [(place, cells_to_check(a, notebook, master)) for a, notebook in notebooks.items()]
    with multiprocessing.Pool(maxtasksperchild=1) as pool:
        checks = pool.starmap(quick_check, jobs, chunksize=1)
    counts: Counter[str] = Counter()
    entries = []
    for answer, told in zip(answers, checks, strict=True):
        marks = class_.marks(name, answer.student)
        assert marks and marks.result, f"{name}: {answer.student} has no marks"
        share = share_of(answer, marks.result, master)
        counts.update(counts_of(answer.label, share, told))
        if answer.label != "right" or share < 1 or "✓" not in told:
            page = feedback_on(answer, class_.feedback(name, answer.student), master)
            entries.append(
                f"## {name}/{answer.student} {answer.cell}, {answer.label}, keeps {share:.0%}\n\n"
                f"{answer.description}\n\n```python\n{answer.code.strip()}\n```\n\n"
                f"Quick check:\n{told}\n\nFeedback:\n{page}\n"
            )
    write_whole(folder / "read" / f"{name}.md", "\n".join(entries))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["prepare", "grade"])
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    args = parser.parse_args()
    os.environ["MPLBACKEND"] = "agg"
    if args.step == "prepare":
        prepare(args.folder)
        return
    total: Counter[str] = Counter()
    for path in sorted(args.folder.glob("solve/*/answers.py")):
        total.update(grade(args.folder, path.parent.name))
    for what, count in total.items():
        print(f"{what:32}{count:4}")


if __name__ == "__main__":
    main()
