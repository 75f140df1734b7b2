"""Questions on bias, MAE, MSE and RMSE."""

import math

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw, require
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import added, averaged, listed, rooted

chapter = Chapter("ch-definitions")


@chapter.question("Bias by hand", "sec-bias", minutes=2)
def bias_by_hand(draw: Draw) -> Variant:
    y, r = draw.wholes(4, 20, 60), draw.signed(4, 1, 9)
    return Variant(
        f"Four trips take {listed(y)} minutes. A model predicted {listed(y - r)}. "
        "What is its bias, the mean residual?",
        rm.bias(y, y - r),
        [
            f"The residuals, truth minus prediction, are {listed(r)}.",
            f"Their mean is {averaged(r)}.",
        ],
        {
            mistakes.RESIDUAL_SIGN: -r.mean(),
            "That is the MAE. The bias keeps the signs of the residuals.": abs(r).mean(),
            mistakes.SUM_FOR_MEAN: r.sum(),
        },
        "minutes",
    )


@chapter.question("MAE by hand", "sec-mae", minutes=2)
def mae_by_hand(draw: Draw) -> Variant:
    y, r = draw.wholes(5, 20, 60), draw.signed(5, 1, 12)
    return Variant(
        f"Five parcels weigh {listed(y)} kg. A model predicted {listed(y - r)}. What is its MAE?",
        rm.mae(y, y - r),
        [f"The residuals are {listed(r)}.", f"Their absolute values average {averaged(abs(r))}."],
        {
            mistakes.SIGNS_KEPT: abs(r.mean()),
            mistakes.SUM_FOR_MEAN: abs(r).sum(),
            "That is the median absolute error. MAE takes the mean.": np.median(abs(r)),
        },
        "kg",
    )


@chapter.question("MSE by hand", "sec-mse", minutes=2)
def mse_by_hand(draw: Draw) -> Variant:
    y, r = draw.wholes(4, 15, 50), draw.signed(4, 1, 9)
    return Variant(
        f"The true values are {listed(y)}, and the predictions are {listed(y - r)}. "
        "What is the MSE?",
        rm.mse(y, y - r),
        [f"The residuals are {listed(r)}.", f"Their squares average {averaged(r**2)}."],
        {
            "That is the square of the MAE. Square first, and then average.": abs(r).mean() ** 2,
            mistakes.SUM_FOR_MEAN: sum(r**2),
            "That divides by n − 1, as a sample variance does. MSE divides by n.": sum(r**2) / 3,
            "That is the RMSE. MSE takes no root.": rm.rmse(r, 0),
        },
    )


@chapter.question("RMSE by hand", "sec-rmse", minutes=2)
def rmse_by_hand(draw: Draw) -> Variant:
    r = draw.signed(5, 1, 13)
    mse = np.mean(r**2)
    return Variant(
        f"An oven's display is checked five times. The residuals are {listed(r)} degrees. "
        "What is the RMSE?",
        rm.rmse(r, 0),
        [f"The squares average {averaged(r**2)}.", rooted(mse)],
        {
            mistakes.NO_ROOT: mse,
            "That is the MAE. Average the squares before you take the root.": rm.mae(r, 0),
            "That is the root of the total. Divide by n before you take it.": (5 * mse) ** 0.5,
            "That divides by n − 1. RMSE divides by n.": (5 * mse / 4) ** 0.5,
        },
        "degrees",
    )


@chapter.question("One point's share", "sec-mse", minutes=2)
def share_of_mse(draw: Draw) -> Variant:
    r = draw.signed(5, 1, 13)
    largest, total = r[abs(r).argmax()], sum(r**2)
    return Variant(
        f"The residuals are {listed(r)}. What percentage of the MSE comes from the {largest}?",
        100 * rm.mse([largest], 0) / (5 * rm.mse(r, 0)),
        [
            f"The squares add up to {added(r**2)} = {total}.",
            f"Its share is 100 × {largest**2} / {total} = {100 * largest**2 / total}%.",
        ],
        {
            "That is its share of the MAE. Use the squares.": 100 * abs(largest) / abs(r).sum(),
            "It is one point in five, but the points do not contribute equally.": 20,
            "That is the share of the other four points.": 100 - 100 * largest**2 / total,
        },
        "%",
    )


@chapter.question("Removing a bias", "sec-bias", minutes=2)
def rmse_without_bias(draw: Draw) -> Variant:
    rmse = draw.whole(20, 99)
    bias = draw.whole(rmse // 3, rmse - 4)
    variance = rmse**2 - bias**2
    return Variant(
        f"A model has an RMSE of {rmse} g and a bias of {bias} g. You add {bias} g to every "
        "prediction. What is the new RMSE?",
        variance**0.5,
        [
            "The MSE is the squared bias plus the variance of the residuals.",
            f"The shift removes the bias and leaves the variance, {rmse}² − {bias}² = {variance}.",
            f"The new RMSE is √{variance} = {variance**0.5}.",
        ],
        {
            "Bias and spread add as squares, so subtract the squares.": rmse - bias,
            mistakes.NO_ROOT: variance,
            "That adds the squared bias. The shift takes it away.": math.hypot(rmse, bias),
        },
        "g",
    )


@chapter.question("The largest possible RMSE", "sec-mae-rmse-bounds", minutes=2)
def largest_rmse(draw: Draw) -> Variant:
    root, mae = draw.whole(4, 30), draw.whole(11, draw.bound(99, exam=199)) / 10
    n = root**2
    return Variant(
        f"A model has an MAE of {mae} on {n} cases. What is the largest RMSE that it could have?",
        rm.rmse([n * mae] + [0] * (n - 1), 0),
        [
            f"The RMSE is largest when one case holds all the error, {n} × {mae} = {n * mae}.",
            f"It is then √({n * mae}² / {n}) = {root * mae}, which is √n times the MAE.",
        ],
        {
            "That is the smallest possible RMSE, reached when all errors are equal in size.": mae,
            "That is the largest possible single error, not the RMSE.": n * mae,
            "Only n goes under the root: the bound is √n times the MAE.": (n * mae) ** 0.5,
        },
    )


@chapter.question("Pooling two batches", "sec-pooling", minutes=3)
def pooled_rmse(draw: Draw) -> Variant:
    (m, n), (a, b) = draw.wholes(2, 10, 90, 10), draw.wholes(2, 2, 19)
    mse = (m * a**2 + n * b**2) / (m + n)
    return Variant(
        f"A model has an RMSE of {a} on a batch of {m} cases, and of {b} on a batch of {n}. "
        "What is its RMSE on all the cases together?",
        rm.rmse([a, b], 0, sample_weight=[m, n]),
        [
            f"The pooled MSE is ({m} × {a}² + {n} × {b}²) / {m + n} = {mse}.",
            rooted(mse),
        ],
        {
            mistakes.MEAN_OF_RMSES: (m * a + n * b) / (m + n),
            "The batches differ in size. Weight each MSE by its cases.": rm.rmse([a, b], 0),
            mistakes.NO_ROOT: mse,
        },
    )


@chapter.question("Taking a batch out", "sec-pooling", minutes=3)
def remove_a_batch(draw: Draw) -> Variant:
    n, m, whole = draw.whole(60, 200, 10), draw.whole(5, 20, 5), draw.whole(4, 12)
    part = whole + draw.whole(3, 12)
    left = n * whole**2 - m * part**2
    require(left > n)
    return Variant(
        f"A model has an RMSE of {whole} kg on {n} parcels. Of those, {m} were weighed on a broken "
        f"scale, and on them the RMSE is {part} kg. What is the RMSE on the others?",
        (left / (n - m)) ** 0.5,
        [
            "A sum of squared errors is the number of cases times the squared RMSE.",
            f"For the others it is {n} × {whole}² − {m} × {part}² = {left}.",
            f"Their RMSE is √({left} / {n - m}) = {(left / (n - m)) ** 0.5}.",
        ],
        {
            "That would be right for MAE. For RMSE, work with the sums of squares.": (
                (n * whole - m * part) / (n - m)
            ),
            mistakes.NO_ROOT: left / (n - m),
            "Divide by the number of parcels that remain.": (left / n) ** 0.5,
        },
        "kg",
    )


@chapter.question("A weighted MAE", "sec-pooling", minutes=2)
def weighted_mae(draw: Draw) -> Variant:
    r, w = draw.signed(3, 2, 15), draw.wholes(3, 1, 7)
    total = sum(w * abs(r))
    return Variant(
        f"Three shops have residuals of {listed(r)}, and weights of {listed(w)}. "
        "What is the weighted MAE?",
        rm.mae(r, 0, sample_weight=w),
        [
            f"Each absolute error times its weight gives {added(w * abs(r))} = {total}.",
            f"Divide by the sum of the weights: {total} / {w.sum()} = {total / w.sum()}.",
        ],
        {
            "Divide by the sum of the weights, not by the number of shops.": total / 3,
            "That is the plain MAE, with the weights left out.": rm.mae(r, 0),
            mistakes.SIGNS_KEPT: abs(sum(w * r)) / w.sum(),
        },
    )
