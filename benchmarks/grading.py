"""Time `regcourse grade` beside stock nbgrader, on the same simulated submissions.

    python benchmarks/grading.py [HW...] [--students 100] [--stock-students 100]
    python benchmarks/grading.py hw1 --scale 200 5000
    python benchmarks/grading.py hw1 --students 30 --loops EARLIER_REGCOURSE

Both sides are whole commands, start-up and feedback pages included, each in its own copy of the
class folder. The marks must be equal, except where ours works a value out again with a right
earlier function, which stock nbgrader cannot do. Those cells are counted.

For a quick look, --stock-students has stock nbgrader grade only that many, and scales its time up
after taking out its start-up. The floor is the students' own cells in a warm process: no tests, no
confinement, nothing written.

Each --cohort is another set of students, each with numbers and answers of their own. With --loops,
every third student's first function never ends, and the peer is an earlier release's command.
"""

import argparse
import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from textwrap import indent

import psutil

from autograder.api import create_class, open_class
from autograder.classroom.folder import ClassFolder
from autograder.files import write_whole
from autograder.homework.homework import course_homework
from autograder.homework.master import Role, role_of, source_of
from autograder.homework.simulation import simulate_student
from autograder.sandbox.launch import ONE_THREAD
from regcourse.definition import REGRESSION

os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

_FUNCTION = re.compile(r"^def (\w+)", re.M)
_LOOPS = [
    "while True:\n    pass",
    "i = total = 0\nwhile i < len(given):\n    total += 1",  # the index is never moved
    "low, high = 1.0, 2.0\nwhile high > low:\n    low = (low + 2 * high) / 3 - 1e-9",
    "x = 0.3\nwhile abs(x) > 1e-9:\n    x -= 0.5 * np.sign(x)",  # a step that overshoots
    "q = 0\nwhile np.exp(q) < 2:\n    q -= 1",  # never repeats, so only the time limit ends it
]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float


def timed(folder: ClassFolder, *commands: str) -> Cost:
    """CPU time is the whole machine's, which counts every process; keep the machine idle."""
    wall, cpu = time.perf_counter(), _busy_seconds()
    for command in commands:
        subprocess.run(command.split(), cwd=folder.root, check=True, capture_output=True)
    return Cost(time.perf_counter() - wall, _busy_seconds() - cpu)


def _busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.nice + times.system


def simulated_class(root: Path, name: str, students: list[str]) -> ClassFolder:
    made = create_class(root, homeworks=[name])
    master, mistakes = made.master(name), course_homework(REGRESSION, name).mistakes
    for student in students:
        notebook = json.dumps(simulate_student(master, mistakes, student))
        write_whole(made.folder.submitted(student, name) / f"{name}.ipynb", notebook)
    return made.folder


def higher_cells(ours: ClassFolder, stock: ClassFolder, name: str, students: list[str]) -> int:
    """Stops at any other difference between the marks."""
    classes, count = (open_class(ours.root), open_class(stock.root)), 0
    for student in students:
        mine, theirs = (class_.marks(name, student) for class_ in classes)
        if not (mine and mine.result and theirs):
            sys.exit(f"{name}: {student} has no marks")
        for cell in mine.result.cells:
            gap = (cell.earned or 0) - (theirs.cells[cell.cell_id].score or 0)
            is_retried = any("one slip costs once" in test.reason for test in cell.tests)
            if gap < 0 or (gap and not is_retried):
                sys.exit(f"{name}: {cell.cell_id} of {student} is {gap:+g} from stock nbgrader's")
            count += gap > 0
    return count


def floor(name: str, students: list[str]) -> float:
    homework = course_homework(REGRESSION, name)
    cells = homework.master.cells
    given = {cell: compile(cell.source, "", "exec") for cell in homework.master.having(Role.GIVEN)}
    notebooks = [simulate_student(homework.master, homework.mistakes, s) for s in students]
    exec(next(iter(given.values())), {})  # the imports
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for notebook in notebooks:
            namespace: dict[str, object] = {}
            for cell, node in zip(cells, notebook["cells"], strict=True):
                if cell in given or (cell.is_code and cell.role.is_students):
                    with contextlib.suppress(Exception):
                        exec(given.get(cell) or source_of(node), namespace)
    return time.process_time() - start


def stock_cost(stock: ClassFolder, name: str, stock_students: int, students: int) -> Cost:
    cost = timed(stock, f"nbgrader autograde {name}", f"nbgrader generate_feedback {name}")
    if stock_students < students:
        start_up = timed(stock, "nbgrader autograde --help", "nbgrader generate_feedback --help")
        scale = students / stock_students
        cost = Cost(
            start_up.wall + (cost.wall - start_up.wall) * scale,
            start_up.cpu + (cost.cpu - start_up.cpu) * scale,
        )
    return cost


def compare(scratch: Path, name: str, students: list[str], stock_students: int) -> None:
    ours = simulated_class(scratch / f"ours-{name}", name, students)
    # A copy, since a class made anew would have other personal numbers.
    left_out = shutil.ignore_patterns(*students[stock_students:])
    stock = ClassFolder(shutil.copytree(ours.root, scratch / f"stock-{name}", ignore=left_out))
    our_cost = timed(ours, f"regcourse grade {name}")
    one = timed(ours, f"regcourse grade {name} --student {students[0]} --force")
    cost = stock_cost(stock, name, stock_students, len(students))
    higher = higher_cells(ours, stock, name, students[:stock_students])
    print(
        f"| {name} | {our_cost.wall:.1f} | {cost.wall:.0f} | {cost.wall / our_cost.wall:.0f}x "
        f"| {our_cost.cpu:.1f} | {cost.cpu:.0f} | {cost.cpu / our_cost.cpu:.0f}x "
        f"| {floor(name, students):.2f} | {one.wall:.1f} | {higher} |",
        flush=True,
    )


def scale_up(scratch: Path, name: str, students: list[str]) -> None:
    folder = simulated_class(scratch / f"{name}-{len(students)}", name, students)
    start, peak = time.perf_counter(), 0
    grading = psutil.Popen(["regcourse", "grade", name], cwd=folder.root, stdout=subprocess.DEVNULL)
    while grading.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [grading, *grading.children(recursive=True)]
            peak = max(peak, sum(process.memory_full_info().pss for process in family))
        time.sleep(0.5)
    if grading.returncode:
        sys.exit(f"{name}: grading failed")
    each = (time.perf_counter() - start) / len(students)
    again = timed(folder, f"regcourse grade {name}").wall
    print(
        f"{name}, {len(students)}: {1000 * each:.0f} ms each, peak {peak >> 20} MB, "
        f"rerun {again:.1f} s"
    )
    shutil.rmtree(folder.root)


def with_loops(scratch: Path, name: str, students: int, program: str) -> float:
    """Seconds to grade a class, made by `program` itself, in which every third student loops."""
    folder = ClassFolder(Path(tempfile.mkdtemp(dir=scratch), "class"))
    demo = [program, "demo", str(folder.root), "--students", str(students), "--homework", name]
    subprocess.run(demo, check=True, capture_output=True)
    for loop, student in zip(cycle(_LOOPS), folder.submitters(name)[::3]):
        path = folder.submitted(student, name) / f"{name}.ipynb"
        notebook = json.loads(path.read_bytes())
        answers = (cell for cell in notebook["cells"] if role_of(cell) is Role.ANSWER)
        cell = next(cell for cell in answers if _FUNCTION.search(source_of(cell)))
        function = _FUNCTION.findall(source_of(cell))[-1]
        cell["source"] = f"def {function}(*given, **named):\n{indent(loop, '    ')}"
        path.write_text(json.dumps(notebook))
    return timed(folder, f"{program} grade {name} --force").wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homeworks", nargs="*", default=REGRESSION.homework_names())
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--stock-students", type=int)
    parser.add_argument("--scale", type=int, nargs="+", help="class sizes to time, with no peer")
    parser.add_argument("--loops", metavar="REGCOURSE", help="the earlier release's command")
    parser.add_argument("--cohort", default="a", help="letters that begin each student's id")
    args = parser.parse_args()
    os.environ.update(ONE_THREAD)

    def ids(count: int) -> list[str]:
        return [f"{args.cohort}{number:04}" for number in range(count)]

    if not args.scale and not args.loops:
        columns = "Wall, s | Stock | Ratio | CPU, s | Stock | Ratio | Floor, s | One student, s"
        print(f"| | {columns} | Cells higher |")
        print("|---" * 10 + "|")
    for name in args.homeworks:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            if args.scale:
                for count in args.scale:
                    scale_up(scratch, name, ids(count))
            elif args.loops:
                programs = "regcourse", args.loops
                ours, earlier = (with_loops(scratch, name, args.students, p) for p in programs)
                print(f"{name}, a third loop: {ours:.1f} s; {earlier:.1f} s in the earlier release")
            else:
                compare(scratch, name, ids(args.students), args.stock_students or args.students)


if __name__ == "__main__":
    main()
