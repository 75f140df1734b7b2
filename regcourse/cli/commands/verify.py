"""Test the homework's own tests against right answers, a blank and each known mistake."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("homeworks", nargs="*", metavar="HW", help="default: all of them")
    parser.add_argument(
        "--notebooks",
        type=Path,
        metavar="DIR",
        help="also write the student notebooks and the executed solutions there",
    )


def run(args: argparse.Namespace) -> int:
    from autograder.classroom.folder import choose_homework
    from autograder.homework.homework import course_homework
    from autograder.judge.startup import judges_for
    from autograder.processes import usable_cores
    from autograder.sandbox.limits import Limits
    from autograder.sandbox.policy import Confine, choose_sandbox

    course, offered = args.course, args.course.homework_names()
    omitted = course.omitted_homework()
    names = [choose_homework(typed, offered, omitted) for typed in args.homeworks] or offered
    sandbox = choose_sandbox(Confine.IF_POSSIBLE, Limits(), course.libraries)
    total_faults = total_mistakes = 0
    sections = course.sections()
    for name in names:
        homework = course_homework(course, name)
        mistakes = homework.mistakes
        with judges_for(homework, sandbox, usable_cores()) as pool:
            from autograder.judge.verify import find_faults  # once numpy is held to one thread

            faults = find_faults(pool, homework, sections)
        from autograder.homework.audit import audit_homework

        audit = audit_homework(homework, sections)
        faults += audit.faults
        print(
            f"{name}: {homework.master.points:g} points, "
            f"{len(mistakes.explanations)} known mistakes in {len(mistakes.wrong)} forms, "
            f"{sum(map(len, mistakes.unnamed.values()))} other wrong and "
            f"{sum(map(len, mistakes.right.values()))} other right answers: "
            f"{f'{len(faults)} FAULTS' if faults else 'all judged rightly'}"
        )
        print("".join(f"  {line}\n" for line in [*faults, *audit.notes]), end="", flush=True)
        total_faults += len(faults)
        total_mistakes += len(mistakes.explanations)
    print(f"{total_mistakes} known mistakes, {total_faults} faults.")
    if args.notebooks:
        from regcourse.homework import write_solution_notebooks, write_student_notebooks

        paths = write_student_notebooks(course, args.notebooks / "homework", names)
        paths += write_solution_notebooks(course, args.notebooks / "solutions", names)
        print(*paths, sep="\n")
    return 1 if total_faults else 0
