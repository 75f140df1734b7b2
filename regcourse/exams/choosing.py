"""Which questions fill an exam's minutes."""

import hmac
from collections import Counter
from collections.abc import Mapping, Sequence

from autograder.errors import CourseError
from regcourse.contents import Page
from regcourse.practice.bank import Question

PACE = 2  # a question takes this many times its minutes in the bank, when written out by hand
SLACK = 4  # minutes that may stay unfilled


def points_of(question: Question) -> int:
    """A point for each minute that it should take."""
    return PACE * question.minutes


def choose_questions(
    offered: Sequence[Question],
    chapters: Sequence[Page],
    minutes: int,
    secret: str,
    times_set: Mapping[str, int],
) -> list[Question]:
    """The shortest come first. Each turn goes to the chapter that has the fewest points so far.

    Within it, a question that earlier exams have set less often is preferred, and then one on a
    section that has no question yet.
    """
    place = {chapter.label: at for at, chapter in enumerate(chapters)}
    left, chosen = [q for q in offered if q.chapter in place], list[Question]()
    room = _points_to_fill(left, chapters, minutes)
    points, sections = Counter[str](), Counter[str]()

    def preference(question: Question) -> tuple[int, int, int, bytes]:
        lot = hmac.digest(secret.encode(), question.name.encode(), "sha256")
        earlier = times_set.get(question.name, 0)
        return points[question.chapter], earlier, sections[question.section], lot

    def leaves_a_way(question: Question) -> bool:
        others = [other for other in left if other is not question]
        waiting = place.keys() - {question.chapter, *points}
        return room - points_of(question) in _totals(others, waiting)

    while room:
        question = next(filter(leaves_a_way, sorted(left, key=preference)))
        left.remove(question)
        chosen.append(question)
        room -= points_of(question)
        points[question.chapter] += points_of(question)
        sections[question.section] += 1
    return sorted(chosen, key=lambda q: (q.minutes, place[q.chapter], offered.index(q)))


def _points_to_fill(offered: Sequence[Question], chapters: Sequence[Page], minutes: int) -> int:
    for chapter in chapters:
        if not any(question.chapter == chapter.label for question in offered):
            raise CourseError(f"There is no question for {chapter.name}: leave that chapter out.")
    totals = _totals(offered, {chapter.label for chapter in chapters})
    if minutes < min(totals):
        raise CourseError(
            f"One question from each of these chapters takes {min(totals)} minutes, not {minutes}: "
            "give more minutes, or fewer chapters."
        )
    if minutes > max(totals) + SLACK:
        raise CourseError(
            f"All {len(offered)} questions on these chapters take {max(totals)} minutes, not "
            f"{minutes}: give fewer minutes, or more chapters."
        )
    return max(total for total in totals if total <= minutes)


def _totals(questions: Sequence[Question], needed: set[str]) -> set[int]:
    """The points that some of these add up to, with at least one from each needed chapter."""
    totals = {0}
    for chapter in {question.chapter for question in questions} | needed:
        with_one = set[int]()
        for points in (points_of(each) for each in questions if each.chapter == chapter):
            with_one |= {total + points for total in totals | with_one}
        totals = with_one if chapter in needed else totals | with_one
    return totals
