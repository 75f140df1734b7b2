"""Every generator of the question bank, over many seeds."""

import math
import re
from collections import Counter

import pytest

from autograder.errors import CourseError
from regcourse.practice.bank import Variant, questions
from regcourse.practice.bank.question import Question
from regcourse.sections import book_sections

SECRET = "a secret that only staff hold"
NUMBER = r"−?\d+(?:\.\d+)?"
# A sum that starts a clause or follows a word, and the value that the step claims for it.
SUM = re.compile(rf"(?<![^ ])((?:log|exp|[\d(√−])(?:log|[\d.()√²+−×/ ])*) = ({NUMBER})")
each_question = pytest.mark.parametrize("question", questions().values(), ids=list(questions()))


def worked_out(text):
    python = re.sub(r"√([\d.]+)", r"√(\1)", text)
    for sign, code in {"√": "sqrt", "²": "**2", "−": "-", "×": "*"}.items():
        python = python.replace(sign, code)
    return eval(python, vars(math).copy())


def test_every_chapter_has_questions_on_its_own_sections():
    pages = {label: section.path.partition("#")[0] for label, section in book_sections().items()}
    assert len(questions()) >= 60
    for question in questions().values():
        assert pages[question.section] == pages[question.chapter], question.name
    assert min(Counter(question.chapter for question in questions().values()).values()) >= 5


@each_question
def test_the_steps_add_up_and_reach_the_answer(question):
    for variant in question.public_variants:
        for step in variant.steps:
            for text, claimed in SUM.findall(step):
                assert worked_out(text) == pytest.approx(worked_out(claimed), rel=2e-3), step
        reached = map(worked_out, re.findall(NUMBER, variant.steps[-1]))
        assert pytest.approx(variant.answer, rel=6e-4) in reached, variant
        assert variant.answer.is_integer() or not variant.whole
        assert not re.search(r"np\.|\[|\d{7}|-\d|nan", " ".join([variant.text, *variant.steps]))


@each_question
def test_variants_are_alike_in_form_and_differ_in_numbers(question):
    variants = question.public_variants
    assert len({variant.numbers for variant in variants}) == len(variants)
    assert (
        len({(len(variant.steps), len(variant.wrong), variant.unit) for variant in variants}) == 1
    )
    assert len({variant.answer for variant in variants}) >= 8
    places = set()
    for variant in variants:
        options = variant.options()
        assert len({option.text for option in options}) == 4
        (place,) = [at for at, option in enumerate(options) if option.right]
        places.add(place)
    assert len(places) == 4


def test_an_exams_variant_depends_on_its_secret_alone():
    question = questions()["rmse-by-hand"]
    first = question.exam_variant(SECRET)
    assert first == question.exam_variant(SECRET) != question.exam_variant(SECRET + "!")
    assert question.exam_variant(SECRET, {first.numbers}).numbers != first.numbers
    assert question.exam_variant(SECRET, (), [first.answer + 0.001]).answer != first.answer


@pytest.mark.slow
@each_question
def test_there_are_numbers_of_one_difficulty_for_four_sittings_of_300(question):
    variants, used = [], set()
    for paper in range(1200):
        unlike = [variant.answer for variant in variants[-4:]]
        variants.append(question.exam_variant(f"{SECRET}{paper}", used, unlike))
        used.add(variants[-1].numbers)
    assert len(used - {variant.numbers for variant in question.public_variants}) == 1200
    assert Counter(variant.answer for variant in variants).most_common(1)[0][1] < 1200 / 7
    assert len({(len(v.steps), v.text.count("−"), v.answer < 0) for v in variants}) == 1
    for variant in variants:
        reached = map(worked_out, re.findall(NUMBER, variant.steps[-1]))
        assert pytest.approx(variant.answer, rel=6e-4) in reached, variant


def test_what_cannot_be_served_is_refused():
    def few(draw):
        n = draw.whole(1, 40)
        return Variant(f"Double {n}.", 2 * n, [], {})

    def ambiguous(draw):
        return Variant("Round 2.", 2, [], {"Nearly.": 2.001})

    for generator, arguments, words in [
        (few, (SECRET,), "too few sets of numbers"),
        (few, ("guess",), "16 or more characters"),
        (ambiguous, (SECRET,), "never gets distinct"),
    ]:
        with pytest.raises(CourseError, match=words):
            Question("q", "Q", "ch", "sec", 1, generator).exam_variant(*arguments)
