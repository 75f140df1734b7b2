"""Telling an error that confinement caused from one that the code would meet anywhere."""

import errno
import mmap
import os
import re
import resource
import socket
import tempfile
import traceback
from functools import cache
from pathlib import Path

from autograder.sandbox.limits import MAX_FILE_MB

STARTS_PROCESS = "starts another process"
WRITES_LARGE_FILE = f"writes a file of more than {MAX_FILE_MB} MB"
NEEDS_MEMORY = "needs more memory than memory_mb in class.toml allows"
_PROCESS_MODULES = re.compile(r"/(subprocess\.py|multiprocessing/|concurrent/futures/process)")
_MAX_CAUSES = 10


@cache
def is_confined() -> bool:
    """In a worker. A confined one may send no signal, even to itself."""
    try:
        os.kill(os.getpid(), 0)
    except PermissionError:
        return True
    return False


def has_memory_to_spare() -> bool:
    """True after one outsize request was refused, and false once the memory has been filled."""
    try:
        mmap.mmap(-1, resource.getrlimit(resource.RLIMIT_AS)[0] // 2, prot=0).close()
    except (OSError, OverflowError, MemoryError):
        return False
    return True


def obstacle_behind(error: BaseException | None) -> str:
    """What the code tried, in words that follow "its code"; empty if it was free to."""
    for _ in range(_MAX_CAUSES):
        if error is None:
            break
        if isinstance(error, MemoryError) and is_confined():
            return NEEDS_MEMORY
        if isinstance(error, OSError) and is_confined() and (obstacle := _obstacle(error)):
            return obstacle
        error = error.__cause__ or error.__context__
    return ""


def _obstacle(error: OSError) -> str:
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    if any(map(_PROCESS_MODULES.search, files)):
        return STARTS_PROCESS
    if isinstance(error, socket.gaierror) or any(name.endswith("/socket.py") for name in files):
        return "uses the network"
    if error.errno == errno.EMFILE:
        return "keeps many files open at once"
    if error.errno in (errno.EPERM, errno.EACCES) or _may_be_hidden(error):
        return (
            f"uses the file {str(error.filename)[:200]!r}" if error.filename else "calls the system"
        )
    return ""


def _may_be_hidden(error: OSError) -> bool:
    """A private root has no /dev/null, and what lies outside it only seems to be missing."""
    path = str(error.filename)
    is_outside = path.startswith("/") and not path.startswith(f"{tempfile.gettempdir()}/")
    return error.errno == errno.ENOENT and is_outside and not Path("/dev/null").exists()
