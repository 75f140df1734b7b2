"""After an edit of _toc.yml, delete the outputs that a build would not bring up to date."""

import shutil
from contextlib import suppress
from pathlib import Path

from autograder.files import write_whole
from regcourse.contents import Contents
from regcourse.sections import omitted_homework

PDF = "measuring-regression-error.pdf"


def remove_other_edition(out: Path, book: Contents) -> None:
    record = out / ".contents"
    edition = "\n".join(page.name for page in book.pages)
    if record.exists() and record.read_text("utf-8") != edition:
        (out / PDF).unlink(missing_ok=True)
        for made in ("latex", ".doctrees-latex", "preview"):
            shutil.rmtree(out / made, ignore_errors=True)
    write_whole(record, edition)
    for name in omitted_homework(book):
        for folder in (out / "homework" / name, out / "solutions" / name):
            # Only what the build wrote: an instructor may have saved a copy with answers here.
            for suffix in (".ipynb", ".html"):
                (folder / f"{name}{suffix}").unlink(missing_ok=True)
            with suppress(OSError):
                folder.rmdir()
