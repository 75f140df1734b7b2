"""Time what the lectures add to a build, and the preview of one lecture.

    python benchmarks/slides.py

The chapters are run from nothing twice: as the book alone would run them, and with their lectures
and the writing of the slides. The book takes over the second run, so the difference is the cost.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from regcourse.book import chapter, worker
from regcourse.book.execution import Executor
from regcourse.book.notebooks import parse_page
from regcourse.contents import contents
from regcourse.paths import LECTURES
from regcourse.slides.build import build_slides, preview_slides


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(scratch: Path) -> None:
    book = contents()
    pages = [page for page in book.chapters if (LECTURES / page.path.name).exists()]
    steps = {page.path: chapter.steps(parse_page(page.path, book)) for page in pages}
    worker.warm_up()
    first = seconds(lambda: preview_slides(scratch / "preview", [pages[0].name]))
    again = seconds(lambda: preview_slides(scratch / "preview", [pages[0].name]))
    alone = seconds(lambda: Executor(scratch / "alone", "svg").results(steps))
    both = seconds(lambda: build_slides(scratch))
    unchanged = seconds(lambda: build_slides(scratch))
    print(f"Preview of one lecture: {first:.1f} s, and {again:.1f} s with its run kept")
    print(f"{len(pages)} chapters: {alone:.1f} s alone, {both:.1f} s with slides")
    print(f"Ratio {both / alone:.2f}; a build with nothing changed: {unchanged:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
