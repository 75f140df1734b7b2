"""Short questions that make fresh numbers from a seed, for practice, slides and exams.

>>> question = questions()["rmse-by-hand"]
>>> question.variant("any seed") == question.variant("any seed")
True
>>> [option.right for option in question.variant("lecture").options()].count(True)
1
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from regcourse.practice.bank import generators
from regcourse.practice.bank.question import Question
from regcourse.practice.bank.variant import Option, Variant

__all__ = ["Option", "Question", "Variant", "questions"]


@cache
def questions() -> dict[str, Question]:
    """Every question by its name, in the order of the chapters."""
    modules = [f"{generators.__name__}.{found.name}" for found in iter_modules(generators.__path__)]
    chapters = [import_module(module).chapter for module in modules]
    return {question.name: question for chapter in chapters for question in chapter.questions}
