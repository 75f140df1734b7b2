"""The one decision on whether, and as whom, code runs confined."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from autograder.errors import CourseError
from autograder.sandbox import confinement
from autograder.sandbox.libraries import KERNEL, Libraries
from autograder.sandbox.limits import Limits

_NOBODY = 65534
_IN_A_CONTAINER = 'docker run --rm -v "${PWD}:/class" $(docker build -q COURSE) grade HW'


class Confine(Enum):
    ALWAYS = auto()  # students' code
    AS_ANOTHER_USER = auto()  # the same, and also not as root; the libraries must be open to all
    IF_POSSIBLE = auto()  # the course's own code
    NEVER = auto()  # code that the instructor trusts


@dataclass(frozen=True)
class Sandbox:
    limits: Limits
    libraries: Libraries
    confined: bool
    user: int | None = (
        None  # the first judge's workers run as this user, the next one's as one less
    )
    private_root: bool = False  # in place of Landlock
    folder_name: str = "work"  # of a worker's own, since a path may lead through it
    data: str | None = None  # a folder whose files each worker finds in its own
    modules: Sequence[str] = ()  # of the homework's packages, those that every worker needs
    given: Mapping[str, str] = field(default_factory=dict)  # released code that all workers run

    @property
    def is_ordinary(self) -> bool:
        """Whether its workers run an ordinary nbgrader assignment."""
        return KERNEL in self.libraries.preloaded


def choose_sandbox(confine: Confine, limits: Limits, libraries: Libraries) -> Sandbox:
    if confine is Confine.NEVER:
        return Sandbox(limits, libraries, confined=False)
    obstacle = confinement.why_unavailable()
    if confine is Confine.IF_POSSIBLE:
        return Sandbox(limits, libraries, not obstacle and not confinement.why_no_landlock())
    if obstacle:
        raise CourseError(refusal(obstacle))
    private_root = bool(confinement.why_no_landlock())
    changes_user = private_root or (confine is Confine.AS_ANOTHER_USER and os.geteuid() == 0)
    return Sandbox(limits, libraries, True, _NOBODY if changes_user else None, private_root)


def refusal(cause: str) -> str:
    return (
        f"Students' code cannot be confined here: {cause}. Grade in the course's container, with "
        f"`{_IN_A_CONTAINER}`, where COURSE is the course's folder; or pass --trusted to run "
        "notebooks that you trust with your own rights."
    )
