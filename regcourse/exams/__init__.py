"""Supervised exams on paper, from the question bank. See docs/exams.md."""

from regcourse.exams.making import Exam, make_exam

__all__ = ["Exam", "make_exam"]
