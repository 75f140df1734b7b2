"""Telling whose files are whose, when people and not an LMS have named them."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.classroom.context import ClassContext
from autograder.classroom.identity import Directory, Found
from autograder.classroom.lateness import read_timestamp
from autograder.classroom.roster import Roster
from autograder.gradebook.students import Person
from autograder.lms.archive import Entry
from autograder.lms.homework_names import HomeworkNames
from autograder.lms.uploads import Unplaced, Upload, is_notebook

_COPY = re.compile(r"^(Copy of )+|\(\d+\)")  # as Colab and browsers name one
# What people call a folder of several students' work, or one student's file.
_NO_NAME = re.compile(
    r"((all|answer|assignment|backup|class|copy|download|draft|email|file|final|handin|homework"
    r"|inbox|late|my|new|notebook|old|solution|submission|submitted|students|upload|work)s?"
    r"[\s_.-]*)+|(section|week|untitled)[\s_.-]*\w{0,2}",
    re.I,
)


class _Label(NamedTuple):
    """A part of a path that might name a student."""

    text: str
    depth: int


class PlainSorter:
    def __init__(self, context: ClassContext, names: HomeworkNames, roster: Roster) -> None:
        self.names, self.directory, self.has_roster = names, Directory(roster.people), roster.exists
        self.zone = context.settings.timezone
        self.uploads: dict[str, Upload] = {}
        notebooks = context.folder.graded_notebooks(names.homework)
        self.notebooks = {self._bare(name).casefold() for name in notebooks}

    def sort(self, entries: list[Entry], unplaced: list[Unplaced]) -> list[Upload]:
        if student := self._named_by_its_folder(entries):
            entries = [replace(entry, parts=(student, *entry.parts)) for entry in entries]
        labels = {entry: self._labels(entry) for entry in entries}
        named = [own for entry, own in labels.items() if own and is_notebook(entry.path)]
        wrappers = 0  # folders around every notebook, which name nobody
        while len(named) > 1 and all(
            len(own) > wrappers + 1 and own[wrappers] == named[0][wrappers] for own in named
        ):
            wrappers += 1
        around = set(named[0][:wrappers]) if named else set()
        # One folder with a named notebook in it may be a student's, or hold students' notebooks.
        inside = [own[wrappers:] for own in named]
        is_unclear = len({own[0] for own in inside}) == 1 and any(own[1:] for own in inside)
        for entry, own in labels.items():
            if doubt := self._take(entry, own, around, is_unclear):
                unplaced.append(doubt)
        return [upload for upload in self.uploads.values() if upload.files]

    def _named_by_its_folder(self, entries: list[Entry]) -> str:
        """The student whose own folder was given, if no notebook in it names anybody."""
        notebooks = [entry for entry in entries if is_notebook(entry.path)]
        if not notebooks or not notebooks[0].on_disk or any(map(self._labels, notebooks)):
            return ""
        outside = notebooks[0].on_disk.absolute().parts[: -len(notebooks[0].parts)]
        folder = next(filter(None, map(self._bare, reversed(outside))), "")
        students = self.directory.with_handles(folder)
        return min(students) if len(students) == 1 else ""

    def _bare(self, part: str) -> str:
        return _COPY.sub("", self.names.without_this(part)).strip(" _-.")

    def _labels(self, entry: Entry) -> list[_Label]:
        """Outermost first."""
        parts = [*entry.parts[:-1], PurePosixPath(entry.parts[-1]).stem]
        bare = [*map(self._bare, parts)]
        if bare[-1].casefold() in self.notebooks and not self.directory.with_handles(bare[-1]):
            bare.pop()  # every student's notebook has this name
        return [
            _Label(text, depth)
            for depth, text in enumerate(bare)
            if text
            and (
                not (len(text) < 40 and _NO_NAME.fullmatch(text))
                or (self.has_roster and self.directory.with_handles(text))
            )
        ]

    def _take(
        self, entry: Entry, labels: list[_Label], around: set[_Label], is_unclear: bool
    ) -> Unplaced | None:
        others = self.names.others_in(entry.path)
        if others and not self.directory.with_handles(*others):  # a login can look like one
            return Unplaced(entry, "it is named for another homework")
        found = {label: f for label in labels if (f := self._find(label.text)).student or f.rivals}
        label, first = next(iter(found.items()), (None, Found()))
        students = {each.student for each in found.values() if each.student}
        rivals = tuple(sorted(students)) if len(students) > 1 and is_notebook(entry.path) else ()
        if rivals := first.rivals or rivals:
            cause = f"it fits {' and '.join(rivals)}: rename it STUDENT.ipynb"
            return Unplaced(entry, cause, rivals)
        free = [each for each in labels if each not in around]
        if is_unclear and free and not (label or self.has_roster):
            cause = f"{free[0].text} may or may not be a student"
            return Unplaced(entry, f"{cause}: give a roster, or collect it as STUDENT.ipynb")
        if not (label := label or next(iter(free), None)):
            return Unplaced(entry, f"it names nobody: {self._how_to_name()}")
        name = first.student or label.text
        new = Upload(Person(number=name), student=first.student)
        upload = self.uploads.setdefault(name.casefold(), new)
        inside = entry.parts[label.depth + 1 :] or entry.parts[-1:]
        is_nbgraders = inside[0] == self.names.homework and len(inside) > 1
        upload.add(PurePosixPath(*inside[is_nbgraders:]), entry)
        # Only nbgrader's own layout, STUDENT/HOMEWORK/, holds a time that a student did not write.
        if entry.on_disk and entry.parts[-3:-1] == (name, self.names.homework):
            upload.time = read_timestamp(entry.on_disk.parent, self.zone)
        return None

    def _how_to_name(self) -> str:
        return (
            "put it in a folder STUDENT" if len(self.notebooks) > 1 else "rename it STUDENT.ipynb"
        )

    def _find(self, label: str) -> Found:
        for found in (self.directory.named(label), self.directory.find(Person(full=label))):
            if found.student or found.rivals:
                return found
        words = [word for word in re.split(r"[\s_-]+", label) if len(word) > 2]
        # Not as loosely as a whole label: a year in a file's name is not the id 002027.
        students = sorted(self.directory.with_handles(*words))
        return Found(students[0]) if len(students) == 1 else Found(rivals=tuple(students))
