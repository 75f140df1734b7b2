"""Run each chapter once, for both its lecture and the book."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from regcourse.book import chapter, fingerprint
from regcourse.book.execution import Executor
from regcourse.slides.lecture import CODE, TEXT, Lecture, Slide, located
from regcourse.slides.source import Source

IN_THE_RUN = [Path(__file__).with_name(name) for name in ("computing.py", "drawing.py")]


class Run(NamedTuple):
    lecture: Lecture
    source: Source  # with its numbers and outputs filled in
    computed: list[dict[str, Any]]  # for each slide, as computing.py gives it


def run_lectures(lectures: list[tuple[Lecture, Source]], cache: Path) -> list[Run]:
    """A lecture's work comes after its chapter's last step, so it cannot alter the book."""
    steps = {
        source.page.path: [*chapter.steps(source.notebook), _last_step(lecture, source)]
        for lecture, source in lectures
    }
    results = Executor(cache / "lectures", "svg").results(steps)
    for_the_book, runs = Executor(cache, "svg"), []
    for lecture, source in lectures:
        path = source.page.path
        *own, last = results[path]
        for_the_book.keep(path, steps[path][:-1], own)
        chapter.fill_in(source.notebook, own)
        answers = iter(json.loads(last["outputs"][-1]["text"]))
        computed: list[dict[str, Any]] = [
            next(answers) if _needs_python(slide) else {} for slide in lecture.slides
        ]
        runs.append(Run(lecture, Source(source.page, source.notebook), computed))
    return runs


def _last_step(lecture: Lecture, source: Source) -> chapter.Step:
    requests = []
    for slide in lecture.slides:
        with located(lecture.path, slide.line):
            requests.append(_request(slide, source))
    # The code is the cache's key, so it names the tools that it calls by their digest.
    code = f"""# {fingerprint.digest(IN_THE_RUN)}
from regcourse.slides.computing import answer
answer(get_ipython(), {list(filter(None, requests))!r})"""
    return chapter.Step(0, code, [])


def _needs_python(slide: Slide) -> bool:
    return slide.has("figure", *CODE) or any(map(chapter.EVAL.search, slide.texts))


def _request(slide: Slide, source: Source) -> dict[str, Any] | None:
    cell = source.last_cell(slide.place)
    if not _needs_python(slide):
        return None
    return {
        "cell": cell,
        "code": [part.text for part in slide.parts if part.kind in CODE],
        "fields": sorted({field for text in slide.texts for field in chapter.EVAL.findall(text)}),
        "figures": [
            (source.last_cell(part.text, "figure"), part.options.get("panels"), slide.has(TEXT))
            for part in slide.parts
            if part.kind == "figure"
        ],
    }
