"""Time the book's build and weigh its pages, beside a stock Jupyter Book of the same chapters.

    python benchmarks/book_build.py [--chapter 03-outliers]

Everything happens in a scratch copy of the project. The stock book is made of the downloadable
notebooks, run one after another in Jupyter kernels. It has no checked exercises to compile, and
the MathJax that it would fetch from a CDN is not counted, so both comparisons favour it.
"""

import argparse
import gzip
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import yaml
from playwright.sync_api import sync_playwright

from regcourse.paths import COURSE

PROJECT = ["autograder", "chapters", "exercises", "lectures", "regcourse", "regmetrics"]
JUPYTER_BOOK = ["-c", "from jupyter_book.cli.main import main; main()", "build", "."]
REGCOURSE = ["-m", "regcourse", "build", "--out", "course"]
NEW_CELL = "\n```{code-cell} ipython3\n:tags: [remove-cell]\nassert 1 + 1 == 2\n```\n"
SCROLL_THROUGH = """async () => {
  for (let top = 0; top < document.body.scrollHeight; top += innerHeight) {
    scrollTo({ top, behavior: "instant" });
    await new Promise((done) => setTimeout(done, 100));
  }
}"""


def seconds(arguments: list[str], folder: Path) -> float:
    start = time.perf_counter()
    build = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    if build.returncode:
        sys.exit(build.stdout + build.stderr)
    return time.perf_counter() - start


def copy_project(copy: Path) -> None:
    for folder in PROJECT:
        shutil.copytree(COURSE / folder, copy / folder)
    for name in ["_config.yml", "_toc.yml"]:
        shutil.copy(COURSE / name, copy)


def write_stock_book(site: Path, book: Path) -> None:
    (book / "chapters").mkdir(parents=True)
    (book / "index.md").write_text("# Stock\n")
    notebooks = sorted(site.glob("chapters/*.ipynb"))
    for notebook in notebooks:
        shutil.copy(notebook, book / "chapters")
    chapters = [{"file": f"chapters/{notebook.stem}"} for notebook in notebooks]
    contents = {"format": "jb-book", "root": "index", "chapters": chapters}
    (book / "_toc.yml").write_text(yaml.safe_dump(contents))
    execute = {"execute_notebooks": "force", "timeout": 600, "raise_on_error": True}
    (book / "_config.yml").write_text(yaml.safe_dump({"execute": execute}))


def gzipped_kilobytes(site: Path, chapter: str) -> tuple[float, float]:
    """What a chapter fetches on opening, and by the time that it is scrolled to its end."""
    fetched = set()

    class Recorder(SimpleHTTPRequestHandler):
        def log_message(self, *args: Any) -> None:
            fetched.add(Path(self.translate_path(self.path)))

    def total() -> float:
        page.wait_for_timeout(2000)
        files = [path for path in list(fetched) if path.is_file()]
        return sum(len(gzip.compress(path.read_bytes())) for path in files) / 1000

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Recorder, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    origin = f"http://127.0.0.1:{server.server_port}/"
    with server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        page.goto(f"{origin}chapters/{chapter}.html")
        opened = total()
        page.evaluate(SCROLL_THROUGH)
        scrolled = total()
        server.shutdown()
    return opened, scrolled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chapter", default="03-outliers", help="the one to edit and to weigh")
    chapter = parser.parse_args().chapter
    with tempfile.TemporaryDirectory() as scratch:
        project, stock = Path(scratch, "project"), Path(scratch, "stock")
        copy_project(project)
        course = seconds(REGCOURSE, project)
        print(f"regcourse build, cold, with homework  {course:6.1f} s")
        for edit, addition in [("text", "\nOne more sentence.\n"), ("code", NEW_CELL)]:
            with (project / "chapters" / f"{chapter}.md").open("a") as source:
                source.write(addition)
            again = seconds(REGCOURSE, project)
            print(f"  after an edit to one page's {edit}    {again:6.1f} s  {again / course:.2f}x")

        listed = (project / "_toc.yml").read_text()
        (project / "_toc.yml").write_text(listed.replace(f"- file: chapters/{chapter}", ""))
        again = seconds(REGCOURSE, project)
        print(f"  after leaving that chapter out      {again:6.1f} s  {again / course:.2f}x")
        (project / "_toc.yml").write_text(listed)

        book = seconds(JUPYTER_BOOK, project)
        site = project / "_build" / "html"
        write_stock_book(site, stock)
        serial = seconds(JUPYTER_BOOK, stock)
        print(f"the book alone, cold                  {book:6.1f} s  {book / serial:.2f}x")
        print(f"  a stock book, run serially          {serial:6.1f} s")

        ours = gzipped_kilobytes(site, chapter)
        theirs = gzipped_kilobytes(stock / "_build" / "html", chapter)
        for moment, our, their in zip(["opened", "scrolled"], ours, theirs, strict=True):
            print(f"{chapter}, {moment}: {our:.0f} kB, stock {their:.0f} kB  {our / their:.2f}x")


if __name__ == "__main__":
    main()
