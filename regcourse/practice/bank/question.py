"""A generator with its place in the book, and the variants that it gives to each audience."""

import hmac
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from autograder.errors import CourseError
from regcourse.practice.bank.difficulty import Difficulty
from regcourse.practice.bank.draw import Draw, Redraw
from regcourse.practice.bank.variant import Numbers, Variant

Generator = Callable[[Draw], Variant]

PUBLIC_VARIANTS = 40
SAMPLE = 300  # variants, from which the usual difficulty is found
SHORTEST_SECRET = 16
ATTEMPTS = 1000


class OutOfNumbers(CourseError):
    def __init__(self, question: str) -> None:
        super().__init__(f"the question {question} has too few sets of numbers.")
        self.question = question


@dataclass
class Question:
    name: str
    title: str
    chapter: str  # the labels of its chapter and of the section that teaches it
    section: str
    minutes: int
    generator: Generator

    def variant(self, seed: str | int, *, for_exam: bool = False) -> Variant:
        draw = Draw(f"{self.name}/{seed}", for_exam)
        for _ in range(ATTEMPTS):
            with suppress(Redraw):
                if (variant := self.generator(draw)).is_unambiguous():
                    return variant
        raise CourseError(f"the question {self.name} never gets distinct right and wrong values.")

    @cached_property
    def public_variants(self) -> list[Variant]:
        """Those on the site. Slides should take theirs from here too, since exams avoid these."""
        by_numbers: dict[Numbers, Variant] = {}
        for seed in _seeds("public"):
            variant = self.variant(seed)
            by_numbers.setdefault(variant.numbers, variant)
            if len(by_numbers) == PUBLIC_VARIANTS:
                return list(by_numbers.values())
        raise OutOfNumbers(self.name)

    @cached_property
    def difficulty(self) -> Difficulty:
        return Difficulty.usual_in([self.variant(seed, for_exam=True) for seed in range(SAMPLE)])

    def exam_variant(
        self, secret: str, used: Container[Numbers] = (), unlike: Collection[float] = ()
    ) -> Variant:
        """One of the usual difficulty, whose numbers are neither on the site nor among `used`.

        Its answer could not be taken for any of `unlike`.
        """
        if len(secret) < SHORTEST_SECRET:
            raise CourseError(f"an exam's secret needs {SHORTEST_SECRET} or more characters.")
        for seed in _seeds(secret):
            variant = self.variant(seed, for_exam=True)
            numbers, near = variant.numbers, 2 * variant.tolerance(variant.answer)
            is_new = numbers not in used and numbers not in self._public_numbers
            is_unlike = all(abs(variant.answer - other) > near for other in unlike)
            if is_new and is_unlike and self.difficulty.fits(variant):
                return variant
        raise OutOfNumbers(self.name)

    @cached_property
    def _public_numbers(self) -> set[Numbers]:
        return {variant.numbers for variant in self.public_variants}


def _seeds(secret: str) -> Iterator[str]:
    return (hmac.digest(secret.encode(), b"%d" % n, "sha256").hex() for n in range(ATTEMPTS))


@dataclass
class Chapter:
    label: str
    questions: list[Question] = field(default_factory=list)

    def question(self, title: str, section: str, minutes: int) -> Callable[[Generator], Generator]:
        """Add a generator to the bank, under its function's name with hyphens."""

        def add(generator: Generator) -> Generator:
            name = generator.__name__.replace("_", "-")
            self.questions.append(Question(name, title, self.label, section, minutes, generator))
            return generator

        return add
