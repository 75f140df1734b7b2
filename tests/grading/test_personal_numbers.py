from autograder.homework.kit.personal import personal_random
from autograder.judge.personal_numbers import RememberedGenerator, is_generator


def my_days(identifier):
    return personal_random(identifier, "days").sample(range(100), 5)


def my_days_one_by_one(identifier):
    yield from personal_random(identifier, "days").sample(range(100), 5)


def test_only_functions_of_an_identifier_that_draw_are_remembered():
    assert is_generator(my_days)
    assert not is_generator(lambda identifier: identifier.upper())
    assert not is_generator(lambda identifier, n: personal_random(identifier, n))


def test_a_test_that_changes_its_numbers_changes_no_other_tests():
    remembered = RememberedGenerator(my_days)
    remembered("a1").clear()
    assert remembered("a1") == remembered(identifier="a1") == my_days("a1") != remembered("b2")


def test_an_iterator_starts_again_at_each_call():
    remembered = RememberedGenerator(my_days_one_by_one)
    assert list(remembered("a1")) == list(remembered("a1")) == my_days("a1")
