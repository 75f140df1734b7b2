"""The autograder zip: this package, one homework, and the versions of what grading needs."""

import io
import json
import sys
import zipfile
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.classroom.context import ClassContext
from autograder.gradebook.release_records import added_cells
from autograder.gradescope.results import not_graded
from autograder.homework.homework import Homework
from autograder.sandbox.limits import Limits
from autograder.sandbox.packages import require_installed

MAX_MEMORY_MB = 400  # with the grader's own share, this fits Gradescope's default of 768
_NEEDED = "ipython libcst numpy psutil py-landlock pydantic pyseccomp pytest pyyaml rapidfuzz"
_THERE = {"sys_platform": "linux", "platform_system": "Linux", "extra": ""}
_SCRIPTS = ("setup.sh", "run_autograder")


def autograder_zip(context: ClassContext, homework: Homework, visibility: str) -> bytes:
    book, limits = context.settings.book_root, context.settings.limits
    libraries, sections = homework.master.rules.added_to(context.course.libraries), context.sections
    require_installed(libraries.packages)
    pins = _pins(each.name for each in libraries.all_distributions())
    contents = {
        "name": homework.name,
        "source": homework.source,
        "release": homework.release,
        "earlier": {cell: sorted(texts) for cell, texts in homework.earlier_texts.items()},
        "added": added_cells(context.gradebook, homework.name),
        "mistakes": homework.mistakes_text.decode(),
        "links": {
            key: f"{each.title}: {book}{each.path}" if book and each.path else each.title
            for key, each in sections.items()
        },
        "limits": asdict(Limits(limits.seconds, min(limits.memory_mb, MAX_MEMORY_MB))),
        "libraries": asdict(libraries),
        "visibility": visibility,
    }
    here = Path(__file__).parent
    files = {script: (here / script).read_text("utf-8") for script in _SCRIPTS} | {
        "homework.json": json.dumps(contents),
        "failure.json": json.dumps(not_graded("the grader failed, through no fault of yours")),
        "requirements.txt": "".join(f"{pin}\n" for pin in pins),
        "python-version": "{}.{}\n".format(*sys.version_info),
    }
    for module in sorted(here.parent.rglob("*.py")):
        files[module.relative_to(here.parents[1]).as_posix()] = module.read_text("utf-8")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        data = {f"data/{name}": content for name, content in homework.files.items()}
        for path, content in ({p: text.encode() for p, text in files.items()} | data).items():
            member = zipfile.ZipInfo(path)
            member.external_attr = (0o100755 if path in _SCRIPTS else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _pins(libraries: Iterable[str]) -> list[str]:
    """The versions installed here, so that both places give the same marks."""
    pins: dict[str, str] = {}
    waiting = [*_NEEDED.split(), *libraries]
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name in pins:
            continue
        try:
            installed = distribution(name)
        except PackageNotFoundError:  # a package for Linux, when this is macOS
            pins[name] = name
            continue
        pins[name] = f"{name}=={installed.version}"
        needs = map(Requirement, installed.requires or [])
        waiting += [need.name for need in needs if not need.marker or need.marker.evaluate(_THERE)]
    return sorted(pins.values())
