"""Who is in the class, and by which numbers, logins and names other systems know them."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from autograder.classroom.identity import Directory
from autograder.errors import CourseError
from autograder.gradebook.connection import Gradebook
from autograder.gradebook.students import Person, read_students, store_student


@dataclass
class RosterChanges:
    added: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)


class Roster:
    def __init__(self, gradebook: Gradebook) -> None:
        self.gradebook = gradebook
        stored = read_students(gradebook).items()
        self.people = {student: person for student, (person, _) in stored}
        self.listed = {student: listed for student, (_, listed) in stored if listed is not None}
        self.taken = {student.casefold() for student in self.people}

    @property
    def exists(self) -> bool:
        """Whether the instructor has given one, as opposed to students turning up with work."""
        return bool(self.listed)

    @property
    def enrolled(self) -> list[str]:
        return [student for student in self.people if self.listed.get(student, not self.exists)]

    def label(self, student: str) -> str:
        name = self.people.get(student, Person()).name
        return f"{student} ({name})" if name else student

    def update(self, people: list[Person]) -> RosterChanges:
        """Nobody is deleted and no id changes, so work and marks stay with their student."""
        changes = RosterChanges()
        mailboxes = Counter(person.mailbox.casefold() for person in people)
        with self.gradebook.transaction():
            for person, found in zip(people, Directory(self.people).match(people), strict=True):
                if found.rivals:
                    raise CourseError(
                        f"The roster's {person} cannot be told apart from others (it fits "
                        f"{', '.join(found.rivals)}): give each row its own id or email address."
                    )
                if student := found.student:
                    person = self.people[student].updated_by(person)
                    changes.kept.append(student)
                else:
                    student = self.id_for(person, mailboxes[person.mailbox.casefold()] == 1)
                    changes.added.append(student)
                self._store(student, person, True)
            named = {*changes.added, *changes.kept}
            changes.left = [s for s in self.people if self.listed.get(s, True) and s not in named]
            for student in changes.left:
                self._store(student, self.people[student], False)
        return changes

    def id_for(self, person: Person, use_mailbox: bool = True) -> str:
        """A new id, fit for a folder's name and nbgrader's file patterns. Nothing is stored yet."""
        mailbox = person.mailbox if use_mailbox else ""
        for choice in (
            person.number,
            person.login,
            mailbox,
            person.email,
            person.canvas,
            person.name,
        ):
            student = re.sub(r"[^\w.@-]+", "_", choice).strip("._-@")[:60]
            if student and student.casefold() not in self.taken:
                self.taken.add(student.casefold())
                self.people[student] = person
                return student
        raise CourseError(f"{person} has no id of its own: give each student one in the roster.")

    def note_sender(self, student: str, sender: Person) -> None:
        """Without a roster, downloads are all that we know by. The caller holds the transaction."""
        if student not in self.listed:
            known = self.people[student]
            if known.name:  # a file's name may hold only "mullerjose"
                sender = replace(sender, full="")
            self._store(student, sender.updated_by(known), None)

    def _store(self, student: str, person: Person, listed: bool | None) -> None:
        self.people[student] = person
        if listed is not None:
            self.listed[student] = listed
        store_student(self.gradebook, student, person, listed)
