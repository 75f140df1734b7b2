"""Write the folder of slides, which needs no server and no network."""

from itertools import accumulate
from pathlib import Path

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from autograder.errors import CourseError
from autograder.files import write_files
from regcourse.book import fingerprint
from regcourse.book.execution import ChapterError
from regcourse.book.npm import node_modules
from regcourse.book.records import keep_current
from regcourse.contents import Contents, Page, contents
from regcourse.paths import COURSE
from regcourse.practice.assets import bundle, licences
from regcourse.slides.checks import shortfalls
from regcourse.slides.deck import Deck
from regcourse.slides.lecture import read_lecture
from regcourse.slides.markup import Book
from regcourse.slides.running import run_lectures
from regcourse.slides.source import Source

WEB = Path(__file__).with_name("web")
TEMPLATES = Environment(
    loader=PackageLoader("regcourse.slides"), autoescape=True, undefined=StrictUndefined
)


def build_slides(out: Path, course: Path = COURSE) -> None:
    """Write `out/slides`: a lecture for each chapter of the book that has one."""
    book = contents(course)
    pages = [page for page in book.chapters if _lecture_path(page).is_file()]
    sources = [course / "_toc.yml", course / "_config.yml", *map(_lecture_path, pages)]
    sources += [page.path for page in (*book.pages, *book.omitted)]
    inputs = fingerprint.digest(sources, fingerprint.of_homework())
    keep_current(out / ".slides.json", inputs, lambda: _write(decks(book, pages, out), out, course))


def preview_slides(out: Path, names: list[str], course: Path = COURSE) -> list[str]:
    """Write only these chapters' lectures. Returns where they are, and what each still lacks."""
    book = contents(course)
    pages = list(map(book.chapter, names))
    for page in pages:
        if not _lecture_path(page).is_file():
            raise CourseError(f"{page.name} has no lecture: write {_lecture_path(page)}.")
    made, report = decks(book, pages, out), []
    _write(made, out, course)
    for deck in made:
        length = f"{len(deck.slides)} slides, {deck.lecture.minutes:g} minutes"
        report += [f"Preview: {out / 'slides' / deck.source.page.name}.html ({length})"]
        report += [f"  {each}" for each in shortfalls(deck)]
    return report


def decks(book: Contents, pages: list[Page], out: Path) -> list[Deck]:
    try:
        lectures = [(read_lecture(_lecture_path(p), book), Source.unrun(p, book)) for p in pages]
        runs, everything = run_lectures(lectures, out / ".executed"), Book(book)
        return [Deck(run, everything) for run in runs]
    except ChapterError as error:
        raise CourseError(str(error)) from error


def _lecture_path(page: Page) -> Path:
    return page.path.parents[1] / "lectures" / page.path.name


def _write(made: list[Deck], out: Path, course: Path) -> list[Path]:
    title = yaml.safe_load((course / "_config.yml").read_text("utf-8-sig")).get("title", "")
    files = _assets()
    files["index.html"] = _page("index.html", course=title, decks=made)
    for deck in made:
        ends = list(accumulate(slide.minutes for slide in deck.lecture.slides))
        page = deck.source.page
        files[f"{page.name}.html"] = _page(
            "deck.html", course=title, page=page, deck=deck, ends=ends
        )
        files |= deck.images
    write_files(out / "slides", files)
    return [out / "slides" / name for name in files]


def _page(template: str, **context: object) -> bytes:
    return TEMPLATES.get_template(template).render(context).encode()


def _assets() -> dict[str, bytes]:
    """A page opened as a file may load neither modules nor, in some browsers, fonts."""
    fonts = ["--loader:.woff2=dataurl", "--loader:.woff=empty", "--loader:.ttf=empty"]
    text_font = (node_modules() / "@fontsource" / "source-serif-4" / "LICENSE").read_text("utf-8")
    return {
        "assets/slides.js": bundle(WEB / "slides.js", "--format=iife"),
        "assets/slides.css": bundle(WEB / "slides.css", *fonts),
        "assets/licences.txt": f"{licences()}\n\n{text_font}".encode(),
    }
