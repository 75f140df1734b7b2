"""One student's changes to a data file must not reach the next."""

import mmap
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from autograder.sandbox.scratch import Scratch


@pytest.mark.parametrize("temporary", [None, "/dev/shm"])  # the second is a tmpfs
def test_a_write_through_a_memory_map_is_undone(tmp_path, temporary):
    if temporary and not Path(temporary).is_dir():
        pytest.skip(f"this system has no {temporary}")
    (tmp_path / "numbers").write_bytes(b"123")
    with TemporaryDirectory(dir=temporary) as folder:
        scratch = Scratch(Path(folder), str(tmp_path), None)
        scratch.reset()
        with Path(folder, "numbers").open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
            mapped[0] += 1
        scratch.reset()
        assert {path.name: path.read_bytes() for path in Path(folder).iterdir()} == {
            "numbers": b"123"
        }
