"""The {scorer} directive: a form that runs `regmetrics.report` in the reader's browser."""

from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from regcourse.book.fingerprint import of_toolchain
from regcourse.book.records import keep_current
from regcourse.contents import contents
from regcourse.practice.assets import SCRIPT_FAILED, bundle, write_named
from regcourse.practice.exercises import with_class
from regcourse.practice.html import data_script, raw
from regcourse.scorer import sample
from regmetrics.reporting.table import MOST_BYTES, TOO_LARGE

HERE = Path(__file__).parent


class Scorer(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        form = (HERE / "form.html").read_text(encoding="utf-8")
        pages = data_script([page.name for page in contents().pages])
        return [nodes.container("", raw(form + pages), classes=["scorer"])]


def publish(app: Sphinx) -> None:
    if app.builder.format == "html":
        write = partial(write_assets, Path(app.outdir, "_static"))
        keep_current(Path(app.doctreedir, "scorer.json"), of_toolchain(), write)


def write_assets(static: Path) -> list[Path]:
    folder = static / "scorer"
    folder.mkdir(exist_ok=True)
    for earlier in folder.iterdir():
        earlier.unlink()
    (worker,) = static.glob("practice/worker-*.js")
    script = bundle(
        str(HERE / "scorer.js"),
        WORKER_FILE=f"../practice/{worker.name}",
        LIMIT={"bytes": MOST_BYTES, "message": TOO_LARGE},
        SAMPLE={
            "file": write_named(folder / sample.NAME, sample.as_csv().encode()),
            "name": sample.NAME,
            "choices": sample.CHOICES,
        },
    )
    (folder / "scorer.js").write_bytes(script)
    (folder / "scorer.css").write_bytes(bundle(str(HERE / "scorer.css")))
    return list(folder.iterdir())


def link(app: Sphinx, page: str, template: str, context: Any, doctree: nodes.document) -> None:
    if doctree is not None and with_class("scorer", doctree):
        app.add_js_file("scorer/scorer.js", type="module", onerror=SCRIPT_FAILED)
        app.add_css_file("scorer/scorer.css", priority=900)


def setup(app: Sphinx) -> None:
    app.setup_extension("regcourse.practice")
    app.add_directive("scorer", Scorer)
    app.connect("builder-inited", publish, priority=600)  # after the worker is written
    app.connect("html-page-context", link)
