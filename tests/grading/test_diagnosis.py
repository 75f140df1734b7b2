from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from autograder.homework.mistakes import Illustration, Wrong, parse_mistakes
from autograder.judge.causes import why_undefined
from autograder.judge.diagnosis import Diagnosis, _could_be
from autograder.judge.suite import Suite
from tests.grading.classes import load_homework

MISTAKES = b"""
mistakes:
  largest: {title: Divided by the largest, explanation: Use the total., section: sec-a}
answers:
  plot-shares:
    wrong:
      - mistake: largest
        edit: {np.sum: np.max}
        examples: ["drawn(plot_shares, np.array([1, 2, 4])).curves[0][:, 1]"]
"""


@pytest.mark.parametrize(
    ("divisor", "named"), [(max, ["largest"]), (lambda values: 2 * np.median(values), [])]
)
def test_a_plot_that_agrees_with_a_mistake_by_chance_is_not_given_its_name(divisor, named):
    master = load_homework("hw1").master
    mistakes = parse_mistakes(MISTAKES, Path("hw1.yml"), master)
    answers = {"plot_shares": lambda values: plt.plot(values / divisor(values))}
    diagnosis = Diagnosis(master, mistakes, Suite(master).given)
    found = diagnosis.findings("plot-shares", answers, "s1", {"plot-shares": []})
    assert [finding.mistake for finding in found] == named
    for finding in found:
        assert finding.example == "plot_shares(np.array([1, 2, 4]))"
        assert finding.yours == "draws the heights [0.25, 0.5, 1]"


@pytest.mark.parametrize(("typed", "named"), [(8, []), (0.875, []), (8.137, ["typed"])])
def test_a_typed_number_is_given_a_mistakes_name_only_if_it_is_distinctive(typed, named):
    master = load_homework("hw1").master
    text = f"""
mistakes:
  typed: {{title: T, explanation: E, section: sec-a}}
answers:
  by-hand:
    wrong:
      - mistake: typed
        then: hand_bias = {typed}
        examples: [hand_bias]
        illustration: {{setting: two days, wrong: 1, right: 2}}
"""
    mistakes = parse_mistakes(text.encode(), Path("hw1.yml"), master)
    diagnosis = Diagnosis(master, mistakes, Suite(master).given)
    found = diagnosis.findings(master.by_id["by-hand"].question, {"hand_bias": typed}, "s1", None)
    assert [finding.mistake for finding in found] == named


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("best_loss = huber", 'needs quotes: best_loss = "huber"'),
        ("best_los = 'huber'", "defines `best_los`, but"),
        ("def best_los(y):\n    return 1", "defines `best_los`, but"),
        ("best_loss_b = 'huber'", ""),  # asked for too
        ("best_los = 1\nbest_loss = 1 / 0", ""),
    ],
)
def test_an_undefined_name_is_explained_where_the_text_shows_why(typed, words):
    said = why_undefined("best_loss", typed, {"assert_choice", "best_loss", "best_loss_b"})
    assert words in said and bool(said) == bool(words)


@pytest.mark.parametrize(
    ("typed", "could_be"), [(0.743, True), (0.74336, True), (0.7432682, False)]
)
def test_a_set_number_must_match_a_mistake_to_its_last_decimal(typed, could_be):
    wrong = Wrong("unweighted", "fraction", "", ("fraction",), 0.001, Illustration("", "1", "2"))
    assert _could_be(typed, 0.743361, wrong) == could_be
