"""Bundles the scripts and styles, and puts them and the browser's Python into the site."""

import json
import os
import shutil
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from autograder.files import digest_of, write_whole
from regcourse.book.fingerprint import files_in, of_toolchain
from regcourse.book.npm import node_modules
from regcourse.book.records import keep_current
from regcourse.practice.exercises import with_class
from regcourse.practice.runtime import course_archive, runtime_folder

HERE = Path(__file__).parent
SCRIPT_FAILED = "document.documentElement.classList.add('practice-failed')"
PYTHON_NOTICE = """Pyodide (https://github.com/pyodide/pyodide) is under the Mozilla Public License
2.0, and Python under the PSF licence. numpy's licences are inside its archive."""


def publish(app: Sphinx) -> None:
    if app.builder.format == "html":
        write = partial(write_assets, Path(app.outdir, "_static", "practice"))
        keep_current(Path(app.doctreedir, "practice.json"), of_toolchain(), write)


def write_assets(target: Path) -> list[Path]:
    """Every file that a script fetches is named by its content, so no browser mixes editions."""
    shutil.rmtree(target, ignore_errors=True)
    runtime = runtime_folder()
    shutil.copytree(runtime, target / runtime.name)
    lock_file = json.loads((node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())
    worker = bundle(
        "js/worker.js",
        LOCK_FILE={"info": lock_file["info"], "packages": {}},
        RUNTIME={
            "folder": runtime.name,
            "sizes": {path.name: path.stat().st_size for path in sorted(runtime.glob("*.bin"))},
            "rare": json.loads((runtime / "rare.json").read_bytes()),
            "course": write_named(target / "course.bin", course_archive()),
        },
    )
    main = bundle(
        "js/practice.js",
        WORKER_FILE=write_named(target / "worker.js", worker),
        EDITOR_FILE=write_named(target / "editor.js", bundle("js/editor.js")),
        CHART_FILE=write_named(target / "chart.js", bundle("js/chart.js")),
    )
    (target / "practice.js").write_bytes(main)
    (target / "progress.js").write_bytes(bundle("js/progress.js"))
    (target / "practice.css").write_bytes(bundle("css/practice.css"))
    (target / "licences.txt").write_text(licences(), encoding="utf-8")
    return files_in(target)


def licences() -> str:
    """Minifying drops the notices that the bundled libraries ask to have kept."""
    root = node_modules()
    notices = [
        f"{path.parent.relative_to(root)}\n\n{path.read_text(encoding='utf-8')}"
        for pattern in ("@codemirror/*", "@lezer/*", "[!@]*")
        for path in sorted(root.glob(f"{pattern}/LICENSE*"))
    ]
    return "\n\n".join([PYTHON_NOTICE, *notices])


def bundle(entry: str | Path, *flags: str, **constants: Any) -> bytes:
    # The package holds one native program, for this platform.
    (esbuild,) = node_modules().glob("@esbuild/*/bin/esbuild")
    options = ["--bundle", "--minify", "--format=esm", "--external:node:*", "--log-level=error"]
    options += [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]
    environment = os.environ | {"NODE_PATH": str(node_modules())}
    return subprocess.check_output([esbuild, HERE / entry, *options, *flags], env=environment)


def write_named(path: Path, content: bytes) -> str:
    named = path.with_stem(f"{path.stem}-{digest_of(content)[:12]}")
    write_whole(named, content)
    return named.name


def link(app: Sphinx, page: str, template: str, context: Any, doctree: nodes.document) -> None:
    if doctree is None:
        return
    live = with_class("practice-answer", doctree) or with_class("slider-figure", doctree)
    contents = with_class("practice-contents", doctree)
    for script, wanted in [("practice", live), ("progress", contents)]:
        if wanted:
            app.add_js_file(f"practice/{script}.js", type="module", onerror=SCRIPT_FAILED)
    if live or contents or doctree.next_node(nodes.hint):
        app.add_css_file("practice/practice.css", priority=900)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", publish)
    app.connect("html-page-context", link)
