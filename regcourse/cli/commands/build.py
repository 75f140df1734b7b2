"""Build the book, the slides, the student notebooks and the solution notebooks."""

import argparse
import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from autograder.files import write_files, write_whole
from regcourse.book.edition import remove_other_edition
from regcourse.contents import contents
from regcourse.definition import REGRESSION
from regcourse.paths import COURSE
from regcourse.references import check_chapters_exist


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="default: _build, or _build/preview with --only"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--pdf", action="store_true", help="make the printable book instead (needs xelatex)"
    )
    instead.add_argument("--slides", action="store_true", help="make only the lectures' slides")
    parser.add_argument(
        "--only",
        nargs="+",
        metavar="PAGE",
        help="preview just these pages (such as 03-outliers), and build no homework",
    )


def run(args: argparse.Namespace) -> int:
    from regcourse.book import tuning, worker  # noqa: F401

    book = contents()  # a slip in _toc.yml is named at once
    if not args.only:
        check_chapters_exist(book)
    worker.warm_up()
    default = Path("_build/preview" if args.only else "_build")
    out = (args.out or default).expanduser().resolve()
    out.mkdir(parents=True, exist_ok=True)
    if not args.only:
        remove_other_edition(out, book)
    if args.pdf:
        _build_pdf(out, args.only)
    elif args.slides:
        _build_slides(out, args.only)
    elif args.only:
        _build_book(out, "html", args.only)
        for name in args.only:
            print(f"Preview: {out / 'html' / 'chapters' / Path(name).stem}.html")
    else:
        _build_course(out)
    if not args.only:
        from regcourse.needs import describe_selection

        for line in describe_selection(book):
            print(line)
    return 0


def _build_course(out: Path) -> None:
    from regcourse.book.npm import node_modules
    from regcourse.book.published import data_files_of, linked_homework
    from regcourse.slides.build import build_slides

    node_modules()  # a missing Node is named at once
    print("Building the book and the homework. The first time takes a minute or two.", flush=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as alongside:
        homework = alongside.submit(_build_homework, out)
        build_slides(out)  # first, since the book can use its runs of the chapters
        _build_book(out, "html", None)
        homework.result()
    # Only these: an instructor may have saved a copy with answers beside them.
    shutil.rmtree(out / "html" / "homework", ignore_errors=True)
    for name in linked_homework(out / "html"):
        notebook = Path("homework", name, f"{name}.ipynb")
        write_whole(out / "html" / notebook, (out / notebook).read_bytes())
        write_files(out / "html" / notebook.parent, data_files_of(name))
    print(f"Book (the only part to publish): {out / 'html' / 'index.html'}")
    print(f"Student notebooks:               {out / 'homework'}")
    print(f"Solution notebooks (staff only): {out / 'solutions'}")
    print(f"Lectures (staff only):           {out / 'slides' / 'index.html'}")


def _build_slides(out: Path, only: list[str] | None) -> None:
    from regcourse.slides.build import build_slides, preview_slides

    if only:
        print(*preview_slides(out, only), sep="\n")
    else:
        build_slides(out)
        print(f"Lectures (staff only): {out / 'slides' / 'index.html'}")


def _build_homework(out: Path) -> None:
    from regcourse.book import fingerprint, records, tuning  # noqa: F401

    def write() -> list[Path]:
        from regcourse.homework import write_solution_notebooks, write_student_notebooks

        for_students = write_student_notebooks(REGRESSION, out / "homework")
        return for_students + write_solution_notebooks(REGRESSION, out / "solutions")

    records.keep_current(out / ".homework.json", fingerprint.of_homework(), write)


def _build_pdf(out: Path, only: list[str] | None) -> None:
    from regcourse.book.pdf import require_tex, typeset

    require_tex()
    print("Typesetting the book. This takes a minute or two.", flush=True)
    _build_book(out, "latex", only)
    print(f"PDF: {shutil.copy(typeset(out / 'latex'), out)}")


def _build_book(out: Path, builder: str, only: list[str] | None) -> None:
    from regcourse.book.build import require_clean, run_sphinx
    from regcourse.book.preview import build_preview, find_page

    if only is None:
        require_clean(run_sphinx(COURSE, out, builder))
    elif unresolved := build_preview(list(map(find_page, only)), out, builder):
        print("Left for the full build to settle:", *unresolved, sep="\n  ")
