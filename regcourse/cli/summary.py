"""What several commands print: progress, lists of students, and what needs a person."""

import sys
from statistics import median

from autograder.api import Class
from autograder.classroom.roster import RosterChanges
from autograder.judge.batch import Batch

_LISTED = 3  # repairs printed for one student; the report has them all


def show_progress(done: int, total: int) -> None:
    if sys.stdout.isatty():
        print(f"\rGraded {done} of {total}", end="\n" if done == total else "", flush=True)
    elif done == total or done % max(total // 10, 10) == 0:
        print(f"Graded {done} of {total}", flush=True)


def print_batch(class_: Class, batch: Batch) -> None:
    folder, name = class_.folder, batch.homework.name
    totals, not_graded, repairs, unmarked, points = [], [], [], 0, 0.0
    borrowed: list[str] = []
    just_graded = set(batch.graded)
    for student, marks in batch.marks.items():
        assert marks.result
        if marks.result.numbers_from:
            borrowed.append(f"{student}: {marks.result.numbers_from}")
        if marks.not_graded:
            not_graded.append(f"{student}: {marks.not_graded}")
            continue
        totals.append(marks.total)
        points = marks.points
        unmarked += marks.needs_person
        if (notes := marks.result.repairs) and student in just_graded:
            more = f" (and {len(notes) - _LISTED} more)" if notes[_LISTED:] else ""
            repairs.append(f"{student}: {' '.join(note[:160] for note in notes[:_LISTED])}{more}")
    if batch.rereleased:
        print(f"The master of {name} had changed, so it was released again.")
    unchanged = len(batch.students) - len(batch.graded)
    print(f"{name}: {len(totals)} with marks, {len(not_graded)} not graded, {unchanged} unchanged.")
    if totals:
        print(
            f"Marks so far, of {points:g}: {min(totals):g} to {max(totals):g}, "
            f"median {median(totals):g}."
        )
    print_section("Repaired", repairs)
    print_section("Ids typed into the notebook", _seed_notes(batch))
    print_section("Graded on the personal numbers of another copy", borrowed)
    print_section("Not graded, so no mark is stored or exported", not_graded)
    misplaced = [str(path.relative_to(folder.root)) for path in folder.misplaced(name)]
    print_section(f"Not seen, because it is not inside submitted/STUDENT/{name}/", misplaced)
    if unmarked:
        print(f"{unmarked} have work for a person to mark: run `regcourse mark`.")
    print(f"Feedback: {folder.feedback('STUDENT', name)}")


def _seed_notes(batch: Batch) -> list[str]:
    return [
        f"{', '.join(students)}: {_seed_fault(seed, students)}"
        for seed, students in batch.suspect_seeds.items()
        if batch.marks.keys() & students
    ]


def _seed_fault(seed: str, students: list[str]) -> str:
    if not seed:
        return "blank"
    return f"share {seed!r}" if students[1:] else f"typed {seed!r}, which is not their own id"


def print_roster_changes(class_: Class, changes: RosterChanges) -> None:
    label, count = class_.roster().label, len(changes.added) + len(changes.kept)
    print(f"The roster has {count} students, {len(changes.added)} of them new.")
    if changes.kept:
        print_section("New", list(map(label, changes.added)))
    print_section(
        "Not on this roster; their work and marks are kept", list(map(label, changes.left))
    )


def remind_of_book_url(class_: Class) -> None:
    if not (class_.settings().book_root or class_.settings().adopted):
        print(f"For feedback to link to the book, set book_url in {class_.folder.settings}.")


def print_section(heading: str, lines: list[str]) -> None:
    if lines:
        print(f"{heading}:")
    for line in lines:
        # Students chose some of these characters, and a terminal obeys control codes.
        print("  " + "".join(c if c.isprintable() else " " for c in line))
