"""Questions on standard errors and paired comparisons."""

import math

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw, require
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import added, averaged, listed, rooted

chapter = Chapter("ch-uncertainty")


def _standard_error_steps(values: np.ndarray) -> list[str]:
    """For four values."""
    variance = values.var(ddof=1)
    return [
        f"Their mean is {averaged(values)}.",
        f"Their variance is ({added((values - values.mean()) ** 2)}) / 3 = {variance}.",
        f"The standard error is √({variance} / 4) = {(variance / 4) ** 0.5}.",
    ]


@chapter.question("A standard error by hand", "sec-score-standard-error", minutes=3)
def standard_error_by_hand(draw: Draw) -> Variant:
    r = draw.signed(4, 1, 20)
    losses = abs(r)
    require(losses.sum() % 4 == 0)
    return Variant(
        f"The residuals on four cases are {listed(r)}. What is the standard error of the MAE?",
        rm.standard_error(losses),
        [f"The losses are {listed(losses)}.", *_standard_error_steps(losses)],
        {
            mistakes.SD_FOR_SE: losses.std(ddof=1),
            mistakes.DIVISOR_N: losses.std() / 2,
            "That is the standard error of the bias. Use absolute values.": rm.standard_error(r),
            mistakes.SE_OVER_N: losses.std(ddof=1) / 4,
        },
    )


@chapter.question("An interval for an MAE", "sec-score-standard-error", minutes=2)
def upper_end_of_interval(draw: Draw) -> Variant:
    root, mae, sd = draw.whole(8, 20), draw.whole(30, 95) / 10, draw.whole(3, 9)
    return Variant(
        f"On {root**2} independent cases, the absolute errors have a mean of {mae} and a standard "
        f"deviation of {sd}. What is the upper end of the usual 95% interval for the MAE? Use 1.96 "
        "standard errors.",
        mae + 1.96 * sd / root,
        [
            f"The standard error is {sd} / √{root**2} = {sd / root}.",
            f"The upper end is {mae} + 1.96 × {sd / root} = {mae + 1.96 * sd / root}.",
        ],
        {
            "That uses the standard deviation of single errors. Divide it by √n.": mae + 1.96 * sd,
            mistakes.SE_OVER_N: mae + 1.96 * sd / root**2,
            "That adds only one standard error.": mae + sd / root,
        },
    )


@chapter.question("How many cases are needed?", "sec-score-standard-error", minutes=1)
def cases_needed(draw: Draw) -> Variant:
    n, wanted, times = draw.whole(30, 400, 10), draw.whole(2, 25) / 100, draw.whole(2, 6)
    return Variant(
        f"On {n} independent cases, an MAE has a standard error of {wanted * times}. How many "
        f"cases in all would bring that down to {wanted}?",
        n * times**2,
        [
            f"The standard error must shrink by a factor of {wanted * times} / {wanted} = {times}.",
            f"It falls as 1/√n, so you need {n} × {times}² = {n * times**2}.",
        ],
        {
            "The standard error falls as 1/√n, not as 1/n.": n * times,
            "Square the factor. Do not take its root.": round(n * times**0.5),
            "That is the number of extra cases. Give the total.": n * times**2 - n,
        },
        "cases",
        whole=True,
    )


@chapter.question("A paired comparison by hand", "sec-paired-comparison", minutes=4)
def paired_standard_error(draw: Draw) -> Variant:
    a, d = draw.wholes(4, 10, 40), draw.signed(4, 1, 8)
    require(d.sum() % 4 == 0)
    return Variant(
        f"On the same four cases, model A's losses are {listed(a)}, and model B's are "
        f"{listed(a - d)}. What is the standard error of the gap between their mean losses?",
        rm.standard_error(d),
        [f"The differences, A minus B, are {listed(d)}.", *_standard_error_steps(d)],
        {
            "That treats the models' losses as independent. Take differences case by case.": (
                math.hypot(rm.standard_error(a), rm.standard_error(a - d))
            ),
            mistakes.SD_FOR_SE: d.std(ddof=1),
            mistakes.DIVISOR_N: d.std() / 2,
        },
    )


@chapter.question("What pairing is worth", "sec-paired-comparison", minutes=3)
def gain_from_pairing(draw: Draw) -> Variant:
    n, sd, rho = draw.whole(5, 20) ** 2, draw.whole(3, 15), draw.whole(60, 96, 2) / 100
    variance = 2 * sd**2 * (1 - rho)
    return Variant(
        f"Two models are scored on the same {n} independent cases. Each model's losses have a "
        f"standard deviation of {sd}, and the correlation between them is {rho}. What is the "
        "standard error of the gap between their mean losses?",
        (variance / n) ** 0.5,
        [
            f"One difference has the variance {sd}² + {sd}² − 2 × {rho} × {sd}² = {variance}.",
            f"The standard error is √({variance} / {n}) = {(variance / n) ** 0.5}.",
        ],
        {
            "That leaves out the correlation, as if the cases differed.": (2 * sd**2 / n) ** 0.5,
            mistakes.SD_FOR_SE: variance**0.5,
            "That is the variance of the gap. Take its root.": variance / n,
        },
    )


@chapter.question("Losses that follow each other", "sec-dependent-errors", minutes=3)
def dependent_standard_error(draw: Draw) -> Variant:
    root, sd, rho = draw.whole(15, 30), draw.whole(3, 20), draw.whole(20, 48, 2) / 100
    usual, factor = sd / root, 1 + 2 * rho
    return Variant(
        f"A series of {root**2} daily losses has a standard deviation of {sd}. Losses one day "
        f"apart have a correlation of {rho}, and those further apart have none. What is the "
        "standard error of the mean loss? Take 1 − 1/n to be 1.",
        usual * factor**0.5,
        [
            f"For independent losses it would be {sd} / √{root**2} = {usual}.",
            f"The correlation multiplies the variance by 1 + 2 × {rho} = {factor}.",
            f"The standard error is {usual} × √{factor} = {usual * factor**0.5}.",
        ],
        {
            "That holds only for independent losses.": usual,
            "The factor applies to the variance, so take its root.": usual * factor,
            "Each loss has two neighbours, so the correlation counts twice.": (
                usual * (1 + rho) ** 0.5
            ),
        },
    )


@chapter.question("Pooling folds", "sec-folds", minutes=2)
def rmse_over_folds(draw: Draw) -> Variant:
    scores = draw.wholes(4, 3, 22)
    mse = np.mean(scores**2)
    return Variant(
        f"Four folds of equal size have RMSEs of {listed(scores)}. What is the RMSE of all their "
        "predictions together?",
        rm.rmse(scores, 0),
        [f"The folds' MSEs average {averaged(scores**2)}.", rooted(mse)],
        {
            mistakes.MEAN_OF_RMSES: scores.mean(),
            mistakes.NO_ROOT: mse,
            "Divide by the number of folds before you take the root.": (4 * mse) ** 0.5 / 4,
        },
    )
