"""Giving each paper numbers that no paper of the class has had."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from autograder.errors import CourseError
from autograder.files import digest_of
from regcourse.exams.record import Paper, Record
from regcourse.practice.bank import Question, questions
from regcourse.practice.bank.variant import Numbers

NEIGHBOURS = 4  # papers on each side in the pile, whose answers all differ from this one's
OWN_EARLIER = 5  # at most this many of a student's earlier answers to a question are avoided


def digest_of_generator(question: Question) -> str:
    variants = (question.variant(seed, for_exam=True) for seed in range(5))
    return digest_of(*(f"{v.text} {v.answer:.6g} {len(v.steps)}".encode() for v in variants))


def add_papers(
    record: Record, students: Sequence[str], secret: str, others: Iterable[Record]
) -> None:
    """One for each of `students`, where "" stands for a paper with no name."""
    used, answers = defaultdict[str, set[Numbers]](set), defaultdict[tuple[str, str], list](list)
    for exam in (*others, record):
        for paper in exam.papers:
            for asked, variant in zip(exam.questions, paper.variants, strict=True):
                used[asked.name].add(variant.numbers)
                answers[asked.name, paper.student or f"#{paper.number}"].append(variant.answer)
    bank = _unchanged_questions(record) if students else []
    for number, student in enumerate(students, len(record.papers) + 1):
        variants = []
        for at, question in enumerate(bank):
            unlike = [paper.variants[at].answer for paper in record.papers[-NEIGHBOURS:]]
            unlike += answers[question.name, student or f"#{number}"][-OWN_EARLIER:]
            variants.append(
                question.exam_variant(f"{secret}/{number}", used[question.name], unlike)
            )
            used[question.name].add(variants[-1].numbers)
        record.papers.append(Paper(number=number, student=student, variants=variants))


def _unchanged_questions(record: Record) -> list[Question]:
    bank = questions()
    for asked in record.questions:
        if asked.name not in bank or digest_of_generator(bank[asked.name]) != asked.digest:
            raise CourseError(
                f"The question {asked.name} has changed since {record.name} was made, so no paper "
                "can be added to it. Give a newcomer a spare paper, or a copy of another's."
            )
    return [bank[asked.name] for asked in record.questions]
