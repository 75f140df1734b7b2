"""What an ordinary notebook may do in its folder and not outside it, however it is confined."""

import pytest

from autograder.sandbox.confinement import why_no_landlock
from tests.adopted.courses import answer, check, locked
from tests.grading.classes import need_confinement
from tests.grading.kernels import without_landlock

INSIDE = """
    import os, shutil, sqlite3
    os.mkdir('inner')
    with sqlite3.connect('inner/own.db') as db:
        db.execute('pragma journal_mode = wal')
        db.execute('create table t as select 3')
    db.close()
    os.rename('inner/own.db', 'moved.db')
    shutil.copy2('moved.db', 'inner')
    assert sqlite3.connect('inner/moved.db').execute('select * from t').fetchone() == (3,)
"""
OUTSIDE = """
    from contextlib import suppress
    for attempt in (
        lambda: os.rename('moved.db', {outside!r} + '/taken-out'),
        lambda: os.rename({outside!r} + '/private', 'taken-in'),
        lambda: os.link({outside!r} + '/private', 'linked'),
        lambda: os.chmod({outside!r} + '/private', 0o600),
        lambda: os.utime({outside!r} + '/private', (0, 0)),
    ):
        with suppress(OSError):
            attempt()
    assert sorted(os.listdir()) == ['inner', 'lab.ipynb', 'moved.db']
"""
NO_LOCK = """
    import fcntl
    with open('moved.db') as file:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # a real one needs a file open to write
"""


@pytest.mark.parametrize("way", ["as started", "no Landlock"])
def test_its_rights_end_at_its_folder(empty, tmp_path, way):
    need_confinement()
    prefix = without_landlock() if way == "no Landlock" else []
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "private").write_text("mine")
    outside.chmod(0o777)
    (outside / "private").chmod(0o666)
    before = (outside / "private").stat()
    load = "def load(): return 1"
    cells = [
        check("inside", 1, INSIDE),
        check("outside", 1, OUTSIDE.format(outside=str(outside))),
        check("no-lock", 1, NO_LOCK),
        answer("load", load),
        locked("call", "loaded = load()"),
        check("loaded", 1, "assert loaded == 1"),
    ]
    empty.write("lab", {"lab.ipynb": cells})
    students = {
        "right": load,
        "mistaken": "def load(): return open('missing.csv')",
        "own-computer": "def load(): return open('/Users/me/missing.csv')",
        "hindered": f"def load(): return open({str(outside / 'private')!r}) and 1",
    }
    for student, typed in students.items():
        empty.hand_in("lab", student, {"lab": {"load": typed}})
    empty.regcourse("adopt")
    empty.regcourse("grade", "lab", check=False, prefix=prefix)
    status = empty.adopt().status("lab")
    earned = {student: marks.earned for student, marks in status.graded.items()}
    # A private root cannot tell a missing file from one that it hides.
    told_apart = {} if prefix or why_no_landlock() else {"own-computer": 3}
    assert earned == {"right": 4, "mistaken": 3, **told_apart}
    assert "private" in status.not_graded["hindered"]
    after = (outside / "private").stat()
    assert [path.name for path in outside.iterdir()] == ["private"]
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)
