"""Time `regcourse exam`, start-up included, and measure how alike and how different papers are.

    python benchmarks/exam.py [--students 30 300 1000]

The peer is Chromium, printing one paper's wording from a page to a PDF, if it is on the PATH.
"""

import argparse
import csv
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from html import escape
from pathlib import Path
from statistics import median

from autograder.api import create_class
from autograder.homework.simulation import simulated_ids
from regcourse.exams.record import Record, read_records
from regcourse.practice.bank.difficulty import digits_written

PROGRAM = str(Path(sys.executable).with_name("regcourse"))
LINES = [
    "exam --chapters all --minutes 120",
    "exam",
    "exam resit --resit-of exam --chapters 1-3 8 --minutes 60",
    "enter exam marks.csv --complete",
]


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def fill_in(root: Path) -> None:
    header, *rows = csv.reader((root / "exams/exam/marks.csv").read_text().splitlines())
    with (root / "marks.csv").open("w") as file:
        filled = ([*row[:3], *["1"] * (len(row) - 4), ""] for row in rows)
        csv.writer(file).writerows([header, *filled])


def time_class(students: int, scratch: Path) -> tuple[list[float], Record]:
    roster = scratch / "roster.csv"
    roster.write_text(
        "id,name\n" + "".join(f"{s},Simulated {s}\n" for s in simulated_ids(students))
    )
    folder = create_class(scratch / str(students), roster=roster, homeworks=["hw1"]).folder
    times = []
    for line in LINES:
        times.append(seconds([PROGRAM, *line.split()], folder.root))
        fill_in(folder.root)
    return times, read_records(folder)["exam"]


def describe(exam: Record) -> None:
    papers = [paper.variants for paper in exam.papers]
    digits = [sum(map(digits_written, paper)) for paper in papers]
    columns = list(zip(*papers, strict=True))
    repeats = sum(len(papers) - len({variant.numbers for variant in each}) for each in columns)
    answers = [Counter(f"{variant.answer:.3g}" for variant in each) for each in columns]
    commonest = max(max(each.values()) for each in answers) / len(papers)
    print(f"\nOf {len(papers)} papers, {repeats} repeat a question's numbers.")
    print(f"Digits in a solution: {min(digits)} to {max(digits)}, median {median(digits):g}.")
    print(f"The commonest answer to any question is on {commonest:.0%} of them.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[30, 300])
    sizes = parser.parse_args().students
    with tempfile.TemporaryDirectory() as scratch:
        classes = [time_class(students, Path(scratch)) for students in sizes]
        print("| Command |", " | ".join(f"{students} students, s" for students in sizes), "|")
        print("|---" + "|--:" * len(sizes) + "|")
        for at, line in enumerate(LINES):
            print(f"| `{line}` |", " | ".join(f"{times[at]:.1f}" for times, _ in classes), "|")
        times, exam = classes[-1]
        describe(exam)
        if chromium := shutil.which("chromium"):
            wording = (f"<p>{escape(variant.text)}" for variant in exam.papers[0].variants)
            Path(scratch, "paper.html").write_text("<meta charset=utf-8>" + "".join(wording))
            options = ["--headless", "--no-sandbox", "--print-to-pdf=paper.pdf", "paper.html"]
            peer, each = seconds([chromium, *options], Path(scratch)), times[0] / sizes[-1]
            print(f"A paper and its key take {each:.3f} s. Chromium prints one in {peer:.1f} s.")


if __name__ == "__main__":
    main()
