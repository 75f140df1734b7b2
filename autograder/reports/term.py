"""Where every student stands in the whole term."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from autograder.classroom.context import ClassContext
from autograder.classroom.folder import SETTINGS_FILE
from autograder.classroom.named import NamedStudents
from autograder.classroom.paper_exams import question_points
from autograder.classroom.roster import Roster
from autograder.classroom.settings import ALL_HOMEWORK, TermPolicy
from autograder.errors import CourseError
from autograder.gradebook.completeness import read_complete
from autograder.gradebook.entered_marks import EnteredMark, read_entered_marks
from autograder.gradebook.marks import graded_students
from autograder.reports.attention import blank_questions, concerns, share_so_far
from autograder.reports.mastery import mastery_by_chapter
from autograder.reports.status import ClassStatus, class_status
from autograder.reports.weighting import dropped, term_share, weights_of


class State(StrEnum):
    MARKED = auto()
    HELD = auto()  # handed in, but its mark cannot go out yet
    MISSING = auto()
    AWAITED = auto()  # it may still come
    EXCUSED = auto()


@dataclass(frozen=True)
class Entry:
    """One student's standing in one assessment. Shares are of its points, after any penalty."""

    state: State
    share: float | None = None  # the final one; 0 for missing work, if that is the class's rule
    so_far: float | None = None  # of what has been marked
    reason: str = ""


@dataclass(frozen=True)
class Assessment:
    """A homework, or something that is marked without a notebook."""

    name: str
    is_homework: bool
    has_begun: bool  # somebody has handed it in, or has a mark for it
    points: float
    weight: float | None  # None: the settings give it none
    is_complete: bool  # all its marks have been entered, or a whole download collected


@dataclass
class Standing:
    entries: dict[str, Entry]  # by assessment, in order
    percent: float | None = None  # the term's mark; None while it is held back
    held: str = ""  # why
    so_far: float | None = None  # in per cent, from what has been marked
    not_counted: set[str] = field(default_factory=set)  # dropped, or the worse of two sittings
    mastery: dict[str, float] = field(default_factory=dict)  # a share, by chapter
    concerns: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Term:
    policy: TermPolicy
    roster: Roster
    assessments: list[Assessment]
    statuses: dict[str, ClassStatus]  # of the homework that has begun
    chapters: list[str]
    students: dict[str, Standing]  # those on the roster
    unfinished: str  # why nobody has a term mark yet; empty if they may

    def mastery_of(self, chapter: str) -> list[float]:
        return [s.mastery[chapter] for s in self.students.values() if chapter in s.mastery]

    @property
    def needing_attention(self) -> list[str]:
        """Those with most concerns first, then the lowest."""
        flagged = {s: each for s, each in self.students.items() if each.concerns}
        return sorted(flagged, key=lambda s: (-len(flagged[s].concerns), flagged[s].so_far or 0))


def class_term(
    context: ClassContext, status_of: Callable[[ClassContext, str], ClassStatus] = class_status
) -> Term:
    """Homework that has no work, no due date and no weight of its own is no part of the term."""
    settings, folder, roster = context.settings, context.folder, Roster(context.gradebook)
    policy, entered = settings.term, read_entered_marks(context.gradebook)
    names = _in_order(context)
    begun = [n for n in names if folder.submitters(n) or _was_graded(context, n)]
    if not begun and not entered:
        collect = context.course.command("collect HW PATH")
        raise CourseError(f"No work has been handed in yet: run {collect}.")
    statuses = {name: status_of(context, name) for name in begun}
    planned = {*begun, *settings.due, *policy.weights, *policy.resits, *policy.resits.values()}
    homeworks, resits = [name for name in names if name in planned], [*policy.resits.values()]
    weights = weights_of(policy.weights, [name for name in homeworks if name not in resits])
    weights |= dict.fromkeys(resits, 0)
    others = [n for n in dict.fromkeys([*policy.weights, *resits, *entered]) if n not in names]
    points = {name: status.master.points for name, status in statuses.items()}
    points |= {name: max(mark.points for mark in marks.values()) for name, marks in entered.items()}
    on_paper = {name: sum(each) for name, each in question_points(folder).items()}
    complete = read_complete(context.gradebook)
    assessments = [
        Assessment(
            name,
            name in names,
            name in points,
            points.get(name, on_paper.get(name, 0)),
            weights.get(name),
            name in complete,
        )
        for name in (*homeworks, *others)
        if name != ALL_HOMEWORK
    ]
    excused = NamedStudents(context).by_id("excused", settings.excused)
    held = {name: status.held() for name, status in statuses.items()}
    mastery, unfinished, students = (
        mastery_by_chapter(context, statuses),
        _unfinished(assessments),
        {},
    )
    for student in roster.enrolled:
        entries = {}
        for each in assessments:
            if {each.name, ALL_HOMEWORK * each.is_homework} & set(excused.get(student, ())):
                entries[each.name] = Entry(State.EXCUSED)
            elif each.name in statuses:
                entries[each.name] = _homework_entry(statuses[each.name], held[each.name], student)
            else:
                entries[each.name] = _entered_entry(entered, each, student, policy)
        students[student] = standing = _standing(entries, assessments, policy, unfinished)
        standing.mastery = {name: of[student] for name, of in mastery.items() if student in of}
        standing.concerns = _concerns(standing, student, statuses, policy)
    return Term(policy, roster, assessments, statuses, list(mastery), students, unfinished)


def _was_graded(context: ClassContext, name: str) -> bool:
    try:
        return bool(graded_students(context.gradebook, name))
    except CourseError:  # it has not been released
        return False


def _in_order(context: ClassContext) -> list[str]:
    """By due date if all have one, and otherwise with 9 before 10."""
    names, due = context.folder.homeworks(), context.settings.due
    return sorted(names, key=due.__getitem__) if due.keys() >= set(names) else names


def _unfinished(assessments: list[Assessment]) -> str:
    if unweighted := [each.name for each in assessments if each.weight is None]:
        return f"give {', '.join(unweighted)} a weight, even 0, under [term] in {SETTINGS_FILE}"
    awaited = [each.name for each in assessments if each.weight and not each.has_begun]
    return f"nobody has a mark for {', '.join(awaited)} yet" * bool(awaited)


def _homework_entry(status: ClassStatus, held: Mapping[str, str], student: str) -> Entry:
    marks = status.graded.get(student)
    if student in held:
        return Entry(State.HELD, None, share_so_far(marks) if marks else None, held[student])
    if marks:
        share = marks.total / marks.points if marks.points else 1
        return Entry(State.MARKED, share, share)
    if student in status.not_yet_missing:
        return Entry(State.AWAITED, reason=status.not_yet_missing[student])
    zero = 0 if student in status.zeros else None
    return Entry(State.MISSING, zero, zero, "nothing handed in")


def _entered_entry(
    entered: Mapping[str, Mapping[str, EnteredMark]],
    assessment: Assessment,
    student: str,
    policy: TermPolicy,
) -> Entry:
    name = assessment.name
    if name not in entered:
        return Entry(State.AWAITED, reason="not yet marked")
    if mark := entered[name].get(student):
        return Entry(State.MARKED, mark.score / mark.points, mark.score / mark.points)
    if not assessment.is_complete:
        return Entry(State.AWAITED, reason="no mark, and the marks are not yet called complete")
    zero = 0 if policy.missing == "zero" and name not in policy.resits.values() else None
    return Entry(State.MISSING, zero, zero, "no mark")


def _standing(
    entries: dict[str, Entry], assessments: list[Assessment], policy: TermPolicy, unfinished: str
) -> Standing:
    standing = Standing(entries)
    weights = {each.name: each.weight for each in assessments if each.weight}
    homework = [each.name for each in assessments if each.weight and each.is_homework]
    counted = {name: entries[name] for name in weights}
    being_entered = {each.name for each in assessments if each.has_begun and not each.is_homework}
    open_resits = []
    for name, resit in policy.resits.items():
        if name in counted and entries[resit].state in (State.MARKED, State.HELD):
            counted[name] = _better(entries[name], entries[resit])
            standing.not_counted.add(name if counted[name] is entries[resit] else resit)
        elif name in counted and resit in being_entered and entries[resit].state is State.AWAITED:
            open_resits.append(f"{resit}: {entries[resit].reason}")
    counted = {name: entry for name, entry in counted.items() if entry.state is not State.EXCUSED}
    weights[ALL_HOMEWORK] = sum(weights[name] for name in homework)
    # Work that was not handed in may be dropped even while the rule leaves it blank.
    known = {n: e.so_far for n, e in counted.items() if e.so_far is not None}
    blank = {n: 0.0 for n, e in counted.items() if e.state is State.MISSING and n not in known}
    droppable = {name: share for name, share in (known | blank).items() if name in homework}
    left_out = dropped(droppable, weights, policy.drop_lowest)
    standing.not_counted |= left_out
    kept = {name: share for name, share in known.items() if name not in left_out}
    share = term_share(
        {name: share for name, share in kept.items() if name in homework},
        {name: share for name, share in kept.items() if name not in homework},
        weights,
    )
    standing.so_far = None if share is None else 100 * share
    waiting = [
        f"{name}: {entry.reason}"
        for name, entry in counted.items()
        if entry.share is None and not (name in blank and name in left_out)
    ] + open_resits
    standing.held = unfinished or "; ".join(waiting) or "nothing counts" * (share is None)
    standing.percent = None if standing.held else standing.so_far
    return standing


def _better(first: Entry, resit: Entry) -> Entry:
    for entry in (first, resit):
        if entry.state is State.HELD:
            return entry
    return first if first.share is not None and first.share >= (resit.share or 0) else resit


def _concerns(
    standing: Standing, student: str, statuses: Mapping[str, ClassStatus], policy: TermPolicy
) -> list[str]:
    entries, graded = standing.entries, {n: s.graded.get(student) for n, s in statuses.items()}
    history = {n: share for n in graded if graded[n] and (share := entries[n].so_far) is not None}
    made_up = {n for n, resit in policy.resits.items() if entries[resit].state is State.MARKED}
    missed = [name for name, entry in entries.items() if entry.state is State.MISSING]
    sat = (n for n, e in entries.items() if n not in statuses and e.state is State.MARKED)
    exams = {name: entries[name].share or 0 for name in sat if name not in standing.not_counted}
    low = [f"low in {n}: {s:.0%}" for n, s in exams.items() if 100 * s < policy.low_percent]
    return low + concerns(
        None if standing.so_far is None else standing.so_far / 100,
        history,
        [name for name in missed if name not in (*made_up, *policy.resits.values())],
        {name: blank_questions(marks) for name, marks in graded.items() if marks},
        policy.low_percent,
    )
