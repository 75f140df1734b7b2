import shutil

import pytest

from regcourse.contents import contents
from regcourse.paths import CHAPTERS


@pytest.fixture
def choose(tmp_path):
    """`choose(text)` gives the contents of a copy of the book that has this _toc.yml."""
    shutil.copytree(CHAPTERS, tmp_path / "chapters")

    def read(toc):
        (tmp_path / "_toc.yml").write_text(toc)
        return contents(tmp_path)

    return read
