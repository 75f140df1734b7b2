"""Questions on outliers, sensitivity and breakdown."""

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import added, averaged, listed

chapter = Chapter("ch-outliers")


@chapter.question("The slope of MSE", "sec-outlier-pull", minutes=2)
def mse_slope(draw: Draw) -> Variant:
    y, c = np.append(sorted(draw.wholes(3, 1, 12)), draw.whole(30, 60)), draw.whole(3, 9)
    r = y - c
    return Variant(
        f"Four parcels weigh {listed(y)} kg, and you predict {c} kg for each. What is the "
        "derivative of the MSE with respect to that prediction?",
        rm.squared_gradient(r).mean(),
        [
            f"The residuals are {listed(r)}, and each squared error has the derivative −2r.",
            f"The derivatives average {averaged(-2 * r)}.",
        ],
        {
            mistakes.GRADIENT_SIGN: 2 * r.mean(),
            "The derivative of a square has a factor of 2.": -r.mean(),
            mistakes.SUM_FOR_MEAN: -2 * r.sum(),
        },
        "kg",
    )


@chapter.question("The median's sensitivity curve", "sec-sensitivity-curve", minutes=2)
def median_sensitivity(draw: Draw) -> Variant:
    y, z = np.sort(draw.wholes(3, 5, 45)), draw.whole(100, 300, 50)
    after = (y[1] + y[2]) / 2
    effect = after - y[1]
    return Variant(
        f"For the sample {listed(y)}, find the sensitivity curve of the median at z = {z}.",
        4 * (rm.weighted_median([*y, z]) - rm.weighted_median(y)),
        [
            f"Adding {z} moves the median from {y[1]} to ({y[1]} + {y[2]}) / 2 = {after}.",
            f"Multiply the change by the new sample size: 4 × {effect} = {4 * effect}.",
        ],
        {
            "That is the change in the median. Multiply it by the new sample size.": effect,
            "The median does move, because other values now stand in the middle.": 0,
            "That is the sensitivity curve of the mean.": z - y.mean(),
            "Multiply by the new sample size, n + 1.": 3 * effect,
        },
    )


@chapter.question("One mistyped value", "sec-sensitivity-curve", minutes=2)
def mean_after_a_typo(draw: Draw) -> Variant:
    n, mean, value = draw.one_of([20, 25, 40, 50]), draw.whole(30, 70), draw.whole(21, 89)
    after = mean + 9 * value / n
    return Variant(
        f"The mean of {n} readings is {mean}. One of them, {value}, is then mistyped as "
        f"{10 * value}. What is the mean now?",
        after,
        [
            f"The total rises by {10 * value} − {value} = {9 * value}.",
            f"The mean becomes {mean} + {9 * value} / {n} = {after}.",
        ],
        {
            "The wrong value replaces the right one, so take that one out.": mean + 10 * value / n,
            "That is how far the mean moves. Add it to the old mean.": 9 * value / n,
            "The change is shared among all the readings. Divide it by n.": mean + 9 * value,
        },
    )


@chapter.question("How many faulty sensors?", "sec-breakdown-point", minutes=2)
def faulty_sensors(draw: Draw) -> Variant:
    n, faulty = draw.whole(40, draw.bound(300, exam=500), 2), draw.whole(2, 17)
    most = n // 2 - 1
    return Variant(
        f"A temperature is taken as the median of {n} sensors. A faulty sensor may report any "
        f"number, and {faulty} are faulty already. At most how many more can fail, if the result "
        "must be sure to lie within the range of the working sensors?",
        most - faulty,
        [
            f"The median is safe while fewer than half are faulty: at most {n} / 2 − 1 = {most}.",
            f"That leaves room for {most} − {faulty} = {most - faulty}.",
        ],
        {
            "With exactly half faulty, one of the two middle values can be faulty.": (
                most - faulty + 1
            ),
            "That counts the sensors that are faulty already.": most,
            "That is the answer for the mean, which one faulty value can take anywhere.": 0,
        },
        whole=True,
    )


@chapter.question("Median absolute error", "sec-median-absolute-error", minutes=1)
def median_absolute_error(draw: Draw) -> Variant:
    r = np.array(draw.shuffled([*draw.signed(6, 1, 25), draw.whole(60, 99)]))
    return Variant(
        f"The residuals are {listed(r)}. What is the median absolute error?",
        rm.median_absolute_error(r, 0),
        [
            f"In order, the absolute errors are {listed(sorted(abs(r)))}.",
            f"The middle one is {np.median(abs(r))}.",
        ],
        {
            "Take the absolute values first, and then the median.": abs(np.median(r)),
            "That is the mean absolute error.": rm.mae(r, 0),
            mistakes.UNSORTED: abs(r[3]),
        },
    )


@chapter.question("The error that changes a ranking", "sec-outlier-ranking", minutes=3)
def error_that_ties(draw: Draw) -> Variant:
    n, b = draw.whole(20, 200, 10), draw.whole(2, 14)
    a = b + draw.whole(1, 9)
    square = n * a**2 - (n - 1) * b**2
    return Variant(
        f"On {n} cases, model A is always wrong by {a}. Model B is wrong by {b} on every case but "
        "one. How large must B's error on that case be for the two to have the same RMSE?",
        square**0.5,
        [
            "Equal RMSEs mean equal sums of squared errors.",
            f"So the last square is {n} × {a}² − {n - 1} × {b}² = {square}.",
            f"The error is √{square} = {square**0.5}.",
        ],
        {
            "That error makes the MAEs equal. RMSE needs less.": n * a - (n - 1) * b,
            "That is the squared error. Take its root.": square,
            "B's other errors count towards its sum of squares too.": a * n**0.5,
        },
    )


@chapter.question("An outlier in the MAE", "sec-robust-score", minutes=2)
def mae_with_an_outlier(draw: Draw) -> Variant:
    n, mae, far = draw.one_of([9, 19, 24, 39, 49]), draw.whole(2, 19), draw.whole(200, 900, 20)
    return Variant(
        f"A model has an MAE of {mae} on {n} cases. One more case is added, with a residual of "
        f"−{far}. What is the MAE now?",
        rm.mae([mae] * n + [-far], 0),
        [
            f"The absolute errors add up to {n} × {mae} + {far} = {n * mae + far}.",
            f"The MAE is {n * mae + far} / {n + 1} = {(n * mae + far) / (n + 1)}.",
        ],
        {
            "The median resists an outlier, but the MAE is a mean and does not.": mae,
            "The old MAE stands for many cases, so it has more weight.": (mae + far) / 2,
            "There is now one more case to divide by.": mae + far / n,
        },
    )


@chapter.question("A winsorised mean", "sec-winsorising", minutes=2)
def winsorised_mean(draw: Draw) -> Variant:
    y = np.array(draw.shuffled([*draw.wholes(5, 10, 40), draw.whole(200, 400, 10)]))
    in_order = np.sort(y)
    kept = in_order[1:-1]
    winsorised = np.clip(in_order, kept[0], kept[-1])
    return Variant(
        f"Six readings are {listed(y)}. What is their mean after winsorising one at each end?",
        winsorised.mean(),
        [
            f"The smallest, {in_order[0]}, is raised to {kept[0]}, and the largest, "
            f"{in_order[-1]}, is lowered to {kept[-1]}.",
            f"The mean is then {averaged(winsorised)}.",
        ],
        {
            "That is the trimmed mean. Winsorising replaces the two values.": kept.mean(),
            "The smallest value is replaced too.": np.minimum(y, kept[-1]).mean(),
            "That is the mean of the readings as they stand.": y.mean(),
        },
    )


@chapter.question("A far point and the slope", "sec-leverage", minutes=3)
def slope_with_leverage(draw: Draw) -> Variant:
    slope, near, far = draw.whole(2, 5), np.sort(draw.wholes(3, 1, 9)), draw.whole(30, 90, 5)
    x = np.append(near, far)
    y = np.append(slope * near + draw.wholes(3, 1, 6), draw.whole(10, 50))
    r = y - slope * x
    terms = -np.sign(r) * x
    return Variant(
        f"Four points have x = {listed(x)}, and the targets {listed(y)}. A line predicts "
        f"{slope}x. What is the derivative of its MAE with respect to its slope?",
        (rm.absolute_gradient(r) * x).mean(),
        [
            f"The residuals are {listed(r)}.",
            "Each absolute error has the derivative −x if its residual is positive, and x if it "
            f"is negative. These add up to {added(terms)} = {terms.sum()}.",
            f"The derivative of the MAE is {terms.sum()} / 4 = {terms.mean()}.",
        ],
        {
            "That is the derivative for the intercept. For the slope, multiply each by x.": (
                -np.sign(r).mean()
            ),
            mistakes.GRADIENT_SIGN: -terms.mean(),
            mistakes.SUM_FOR_MEAN: terms.sum(),
        },
    )
