"""What a worker may use."""

from dataclasses import dataclass

MAX_FILE_MB = 16
MAX_SCRATCH_MB = 64
MAX_SCRATCH_FILES = 1000
TRUSTED_ROOM = 32  # a trusted notebook of an ordinary assignment may write this many times more
YOUNG_OBJECTS = 20_000  # between collections of garbage; most workers then need none

# The exit statuses by which a worker says why it stopped.
OUT_OF_MEMORY = 77
ENDLESS_LOOP = 78
DISK_FAULT = 79


@dataclass(frozen=True)
class Limits:
    seconds: float = 5  # for one top-level statement, or for one test cell
    memory_mb: int = 1024  # on top of what the libraries take
