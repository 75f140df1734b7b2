"""Due dates and late penalties, derived afresh from the settings."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from pathlib import Path

from autograder.classroom.context import ClassContext
from autograder.classroom.dates import parse_time
from autograder.classroom.folder import SETTINGS_FILE
from autograder.classroom.named import NamedStudents
from autograder.classroom.ordinary.stock_lateness import StockPolicy
from autograder.classroom.settings import ALL_HOMEWORK, EVERYONE_ELSE, later_by
from autograder.gradebook.marks import Marks, read_marks
from autograder.gradebook.penalties import store_due_date, store_notebook_penalties, store_penalty
from autograder.gradebook.receipts import Receipt, read_lms_extensions, read_receipts
from autograder.gradebook.registered import registered_due_date, registered_times

TIMESTAMP = "timestamp.txt"
UNKNOWN_ZONE = "the penalty depends on the zone of the download's times"
_FARTHEST_ZONES = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


@dataclass(frozen=True)
class Lateness:
    handed_in: datetime  # both in the class's zone
    due: datetime
    days: int
    percent: float
    stock: StockPolicy | None = None  # decides the penalty, if nbgrader's configuration has one

    def by_notebook(self, marks: Marks) -> dict[str, float]:
        if self.stock:
            return self.stock.penalties(
                marks, (self.handed_in.astimezone(UTC) - self.due).total_seconds()
            )
        return {"": self.penalty(marks)}

    def penalty(self, marks: Marks) -> float:
        if self.stock:
            return sum(self.by_notebook(marks).values())
        return max(min(marks.points * self.percent / 100, marks.earned), 0)

    def __str__(self) -> str:
        cost = f"costs {self.percent:g}% of the full points" if self.percent else "costs nothing"
        days = f"{self.days} day{'s' * (self.days > 1)}"
        return (
            f"Handed in {self.handed_in:%d %b %Y, %H:%M %Z}, "
            f"and due {self.due:%d %b %Y, %H:%M %Z}. "
            + ("That is late." if self.stock else f"That counts as {days} late, which {cost}.")
        )


class Timetable:
    """When one homework was due from each student, and when it came."""

    def __init__(self, context: ClassContext, homework: str) -> None:
        self.folder, self.gradebook, self.homework = context.folder, context.gradebook, homework
        self.settings = settings = context.settings
        self.due = settings.due.get(homework)
        self.has_penalty = bool(settings.late.percent_per_day)
        self.receipts = read_receipts(self.gradebook, homework)
        self.lms_extensions = read_lms_extensions(self.gradebook, homework)
        self.named = named = NamedStudents(context, homework)
        self.extra_days = named.by_id("extra_days", settings.extra_days)
        self.excused = {
            student
            for student, names in named.by_id("excused", settings.excused).items()
            if homework in names or ALL_HOMEWORK in names
        }
        extensions = settings.extensions.get(homework, {})
        self.extensions = named.by_id(f"extensions.{homework}", extensions)
        stated = dict(settings.handed_in.get(homework, {}))
        self.stated_for_others = stated.pop(EVERYONE_ELSE, None)
        self.stated = named.by_id(f"handed_in.{homework}", stated)
        self.is_ordinary = self.folder.is_ordinary(homework)
        self.stock: StockPolicy | None = None
        self.registered: dict[str, datetime] = {}
        if self.is_ordinary:
            self._add_nbgraders_own()

    def _add_nbgraders_own(self) -> None:
        """Its dates and its policy hold wherever the settings say nothing."""
        self.due = self.due or registered_due_date(self.gradebook, self.homework)
        self.registered = registered_times(self.gradebook, self.homework, "timestamp")
        if self.due:
            for student, end in registered_times(
                self.gradebook, self.homework, "extension"
            ).items():
                self.extensions.setdefault(student, self.due + timedelta(seconds=end.timestamp()))
        if not self.has_penalty and (policy := StockPolicy(self.folder, self.homework)).has_penalty:
            self.stock, self.has_penalty = policy, True

    def due_from(self, student: str) -> datetime | None:
        """The latest of the dates that apply to this student."""
        if not self.due:
            return None
        extra = timedelta(self.extra_days.get(student, 0))
        own = self.extensions.get(student), self.lms_extensions.get(student)
        return max([later_by(self.due, extra, self.settings.timezone), *filter(None, own)])

    def handed_in(self, student: str) -> datetime | None:
        """A time that belonged to earlier work says nothing of the present work."""
        receipt, folder = self._receipt(student), self.folder.submitted(student, self.homework)
        stamped = read_timestamp(folder, self.settings.timezone)
        if receipt.clock and (zone := self.settings.lms_timezone):
            stamped = datetime.fromisoformat(receipt.clock).replace(tzinfo=zone).astimezone(UTC)
        for time in (self.stated.get(student), stamped, self.registered.get(student)):
            if time and time.timestamp() != receipt.outdated_time:
                return time
        is_plain = receipt.marked_late is None and not (folder / TIMESTAMP).exists()
        return self.stated_for_others if is_plain else None

    def unknown_time(self, student: str) -> str:
        """Why the mark depends on a time that somebody must state; empty if it does not."""
        receipt, due = self._receipt(student), self.due_from(student)
        if receipt.unsubmitted and student not in self.stated:
            return f"{receipt.lms.title()} lists the work as {receipt.unsubmitted!r}"
        if not (due and self.has_penalty):
            return ""
        if self._zone_matters(student):
            return UNKNOWN_ZONE
        if self.handed_in(student):
            is_unread = self.lms_extensions.get(student, due) is None
            if is_unread and student not in self.extensions and self.lateness(student):
                return "it is late, unless an extension in the LMS that cannot be read covers it"
            return ""
        if receipt.marked_late is not None:
            return f"{receipt.lms.title()} says LATE but not how late" * receipt.marked_late
        if receipt.outdated_time:
            return "the only time that is known is that of earlier work"
        if (self.folder.submitted(student, self.homework) / TIMESTAMP).exists():
            return f"its {TIMESTAMP} cannot be read"
        if self.stock and student not in self.receipts:  # to nbgrader, no time means on time
            return ""
        came_by = receipt.collected_at or datetime.now(UTC).timestamp()
        return "it is not known when the work came" * (came_by > due.timestamp())

    def _zone_matters(self, student: str) -> bool:
        """An LMS may write times in the zone of its server, which could be anywhere."""
        receipt, stated = self._receipt(student), self.stated.get(student)
        is_stated = stated and stated.timestamp() != receipt.outdated_time
        if not receipt.clock or self.settings.lms_timezone or is_stated:
            return False
        clock = datetime.fromisoformat(receipt.clock)
        least, most = (self._lateness(student, clock.replace(tzinfo=z)) for z in _FARTHEST_ZONES)
        return bool(most and (not least or self.stock or least.percent != most.percent))

    def doubt(self, student: str) -> str:
        """The same, with what to do about it."""
        if not (why := self.unknown_time(student)):
            return ""
        if why == UNKNOWN_ZONE:
            return f'{why}: at the top of {SETTINGS_FILE}, add lms_timezone = "ZONE"'
        table = "extensions" if "an extension" in why else "handed_in"
        line = f'{_key(self.homework)}."{student}" = "TIME"'
        return f"{why}: under [{table}] in {SETTINGS_FILE}, add {line}"

    def lateness(self, student: str) -> Lateness | None:
        return self._lateness(student, self.due and self.handed_in(student))

    def _lateness(self, student: str, came: datetime | None) -> Lateness | None:
        due, policy, zone = self.due_from(student), self.settings.late, self.settings.timezone
        if self.stock and due and came and came > due:  # by as little as a second
            return Lateness(
                came.astimezone(zone or UTC), due.astimezone(zone or UTC), 0, 0, self.stock
            )
        if not (due and came and (days := _days_late(came - due, policy.grace_minutes))):
            return None
        percent = min(days * policy.percent_per_day, policy.max_percent)
        return Lateness(came.astimezone(zone or UTC), due.astimezone(zone or UTC), days, percent)

    def marks(self, student: str) -> Marks | None:
        """The student's marks, with the penalty that the present settings give."""
        marks, late = read_marks(self.gradebook, self.homework, student), self.lateness(student)
        return marks and replace(marks, late_penalty=late.penalty(marks) if late else 0)

    def store(self, students: Iterable[str]) -> None:
        """Write times and penalties into the gradebook, for nbgrader's own tools."""
        if self.is_ordinary:
            self._store_penalties_only(students)
            return
        with self.gradebook.transaction():
            store_due_date(self.gradebook, self.homework, self.due)
            for student in students:
                due, came = self.due_from(student), self.handed_in(student)
                extension = due - self.due if due and self.due else None
                marks = self.marks(student) if self.lateness(student) else None
                penalty = marks.late_penalty if marks else None
                store_penalty(self.gradebook, self.homework, student, came, extension, penalty)

    def _store_penalties_only(self, students: Iterable[str]) -> None:
        """The gradebook is where an ordinary assignment's dates and extensions are set."""
        with self.gradebook.transaction():
            for student in students:
                late, came = self.lateness(student), self.handed_in(student)
                marks = late and read_marks(self.gradebook, self.homework, student)
                penalties = late.by_notebook(marks) if late and marks and self.has_penalty else {}
                store_notebook_penalties(self.gradebook, self.homework, student, came, penalties)

    def doubts(self, students: Iterable[str]) -> list[str]:
        """What to check about times, including those that hold a mark back."""
        lines = [
            f"{key} in {SETTINGS_FILE} names no student so far." for key in self.named.unknown_keys
        ]
        lines += [
            f"{student}: the extension in {SETTINGS_FILE} is before the due date, so it is unused."
            for student, extended in self.extensions.items()
            if self.due and extended < self.due
        ]
        untimed, unzoned = [], []
        for student in students:
            receipt, doubt = self._receipt(student), self.doubt(student)
            if doubt.startswith("it is not known"):
                untimed.append(student)
            elif doubt.startswith(UNKNOWN_ZONE):
                unzoned.append(doubt)
            elif doubt:
                lines.append(f"{student}: {doubt}.")
            elif receipt.marked_late and not (self.due and self.has_penalty):
                lines.append(
                    f"{student}: {receipt.lms.title()} says LATE; "
                    f"{SETTINGS_FILE} sets no due date with a penalty."
                )
        if unzoned:
            lines.append(f"Held back for {len(unzoned)}, because {unzoned[0]}.")
        if untimed:
            lines.append(
                f"No time is known, so the mark is held back, for {len(untimed)}: "
                f"{', '.join(untimed[:10])}{', ...' if untimed[10:] else ''}. Collect with "
                f"--worksheet (Moodle), or state times under [handed_in] in {SETTINGS_FILE}, "
                f'where {_key(self.homework)}."{EVERYONE_ELSE}" = "TIME" serves for all of them.'
            )
        return lines

    def _receipt(self, student: str) -> Receipt:
        return self.receipts.get(student, Receipt())


def read_timestamp(submitted: Path, zone: tzinfo | None = None) -> datetime | None:
    """The time that `collect`, ours or nbgrader's, left beside a student's files.

    One that names no zone is in UTC. `zone` settles what a name such as CST means.
    """
    try:
        text = (submitted / TIMESTAMP).read_text("utf-8-sig").strip()
        return parse_time(text, zone if zone and text[-1:].isalpha() else UTC)
    except (OSError, ValueError):
        return None


def _days_late(delay: timedelta, grace_minutes: float) -> int:
    """In whole minutes, so that 23:59:30 meets a deadline of 23:59."""
    minutes = delay // timedelta(minutes=1) - grace_minutes
    return max(math.ceil(minutes / (24 * 60)), 0)


def _key(name: str) -> str:
    """As TOML needs it: an ordinary assignment's name may hold a space or a dot."""
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else json.dumps(name, ensure_ascii=False)
