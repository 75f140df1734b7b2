"""Questions on the best constant under squared and absolute error."""

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw, require
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import averaged, listed, rooted

chapter = Chapter("ch-optimal-constants")


def _skewed(draw: Draw, count: int) -> np.ndarray:
    """Small values and one large one, so that the mean and the median differ."""
    return np.array(draw.shuffled([*draw.wholes(count - 1, 2, 25), draw.whole(40, 80)]))


@chapter.question("The best constant for MSE", "sec-mean-minimises", minutes=1)
def best_constant_for_mse(draw: Draw) -> Variant:
    y = _skewed(draw, 5)
    return Variant(
        f"Five repairs take {listed(y)} hours. Which constant prediction has the least MSE?",
        y.mean(),
        ["Squared error is least at the mean.", f"The mean is {averaged(y)}."],
        {
            "That is the median, which has the least MAE.": np.median(y),
            "That is halfway between the extremes, which makes the largest error least.": (
                (y.min() + y.max()) / 2
            ),
            "That is the least MSE itself. Give the constant that reaches it.": y.var(),
        },
        "hours",
    )


@chapter.question("The least MSE of a constant", "sec-mean-minimises", minutes=3)
def least_mse(draw: Draw) -> Variant:
    y = draw.wholes(4, 2, 36)
    require(y.sum() % 4 == 0)
    r = y - y.mean()
    return Variant(
        f"The targets are {listed(y)}. What is the least MSE that a constant prediction can have?",
        rm.mse(y, y.mean()),
        [
            f"The best constant is the mean, {averaged(y)}.",
            f"Its residuals are {listed(r)}, and their squares average {averaged(r**2)}.",
        ],
        {
            "That is the best constant. The question asks for its MSE.": y.mean(),
            "That is the MSE of the median. The mean does better.": rm.mse(y, np.median(y)),
            "That divides by n − 1. MSE divides by n.": y.var(ddof=1),
        },
    )


@chapter.question("The least MAE of a constant", "sec-median-minimises", minutes=2)
def least_mae(draw: Draw) -> Variant:
    y = _skewed(draw, 5)
    median = np.median(y)
    return Variant(
        f"The targets are {listed(y)}. What is the least MAE that a constant prediction can have?",
        rm.mae(y, rm.weighted_median(y)),
        [
            f"In order they are {listed(sorted(y))}. The best constant is the median, {median}.",
            f"Its absolute errors average {averaged(abs(y - median))}.",
        ],
        {
            "That is the MAE of the mean. The median does better.": rm.mae(y, y.mean()),
            "That is the best constant. The question asks for its MAE.": median,
            mistakes.SUM_FOR_MEAN: abs(y - median).sum(),
        },
    )


@chapter.question("A whole interval of best constants", "sec-median-interval", minutes=1)
def largest_median(draw: Draw) -> Variant:
    y = _skewed(draw, 6)
    low, high = sorted(y)[2:4]
    return Variant(
        f"The targets are {listed(y)}. What is the largest constant that has the least MAE?",
        rm.median_interval(y)[1],
        [
            f"In order they are {listed(sorted(y))}.",
            f"From {low} to {high} there are three targets on each side, so the MAE is flat there.",
            f"The largest best constant is {high}.",
        ],
        {
            "That is the usual median. Larger constants do just as well.": np.median(y),
            "That is the smallest of the best constants.": low,
            "That is the mean, which has the least MSE.": y.mean(),
        },
    )


@chapter.question("The price of the wrong constant", "sec-mean-minimises", minutes=2)
def price_of_wrong_constant(draw: Draw) -> Variant:
    median = draw.whole(150, draw.bound(450, exam=750), 10)
    gap, sd = draw.whole(20, 70, 5), draw.whole(80, 190, 10)
    mse = sd**2 + gap**2
    return Variant(
        f"House prices have a mean of {median + gap}, a median of {median} and a standard "
        f"deviation (with divisor n) of {sd}, all in thousands. What is the RMSE of predicting "
        "the median for every house?",
        rm.rmse([gap - sd, gap + sd], 0),
        [
            "The MSE of a constant is the variance plus its squared distance from the mean.",
            f"Here that is {sd}² + ({median + gap} − {median})² = {mse}.",
            rooted(mse),
        ],
        {
            "That is the RMSE of the mean. Every other constant does worse.": sd,
            "The spread and the distance from the mean add as squares.": sd + gap,
            mistakes.NO_ROOT: mse,
        },
        "thousand",
    )


@chapter.question("A slope by counting", "sec-subgradients", minutes=2)
def slope_by_counting(draw: Draw) -> Variant:
    n = draw.whole(draw.bound(8, exam=11), draw.bound(12, exam=14))
    most = draw.bound(5, exam=8)
    c, tied, above = draw.whole(most, 12), draw.whole(2, 4), draw.whole(2, most)
    below = n - tied - above
    require(0 < below <= most)
    y = sorted([*draw.wholes(below, 0, c - 1), *[c] * tied, *draw.wholes(above, c + 1, 30)])
    return Variant(
        f"A shop's daily sales were {listed(y)}. What is the slope of the MAE of a constant "
        f"prediction c, just to the right of c = {c}?",
        rm.absolute_gradient(np.subtract(y, c + 0.5)).mean(),
        [
            f"Raising c moves it away from the {below + tied} values at or below {c}, and towards "
            f"the {above} above.",
            f"The slope is ({below + tied} − {above}) / {n} = {(below + tied - above) / n}.",
        ],
        {
            "Count the tied values: just to their right, they lie below c.": (below - above) / n,
            "That is the slope just to the left.": (below - tied - above) / n,
            mistakes.SUM_FOR_MEAN: below + tied - above,
        },
    )


@chapter.question("The best shift for MAE", "sec-conditional", minutes=2)
def best_shift(draw: Draw) -> Variant:
    y = draw.wholes(5, draw.bound(20, exam=35), 60)
    r = draw.signed(5, 1, draw.bound(15, exam=30))
    return Variant(
        f"The true values are {listed(y)}, and a model predicts {listed(y - r)}. Which number, "
        "added to every prediction, gives the least MAE?",
        rm.weighted_median(r),
        [
            "The shift is a constant prediction of the residuals, so their median is best.",
            f"In order, the residuals are {listed(sorted(r))}. The median is {np.median(r)}.",
        ],
        {
            "That is the mean residual, the best shift for MSE.": r.mean(),
            mistakes.RESIDUAL_SIGN: -np.median(r),
            "The median of the differences is not the difference of the medians.": (
                np.median(y) - np.median(y - r)
            ),
        },
    )


@chapter.question("One constant for each group", "sec-conditional", minutes=3)
def group_medians(draw: Draw) -> Variant:
    dry, wet = draw.wholes(3, 10, 25), draw.wholes(3, 26, 55)
    errors = abs(np.append(dry - np.median(dry), wet - np.median(wet)))
    y = np.append(dry, wet)
    return Variant(
        f"A trip took {listed(dry)} minutes on dry days, and {listed(wet)} on wet days. A model "
        "knows only whether it is wet. What is the least MAE that it can have on these six trips?",
        rm.mae(y, np.repeat([np.median(dry), np.median(wet)], 3)),
        [
            f"It should predict each group's median: {np.median(dry)} and {np.median(wet)}.",
            f"The absolute errors then average {averaged(errors)}.",
        ],
        {
            "That uses one median for all the trips. Use one for each group.": (
                rm.mae(y, np.median(y))
            ),
            "That predicts each group's mean. MAE is least at the median.": (
                rm.mae(y, np.repeat([dry.mean(), wet.mean()], 3))
            ),
            mistakes.SUM_FOR_MEAN: errors.sum(),
        },
        "minutes",
    )


@chapter.question("The best constant from two scores", "sec-mean-minimises", minutes=3)
def mean_from_two_scores(draw: Draw) -> Variant:
    low, below, above = draw.whole(10, 40), draw.whole(1, 9), draw.whole(1, 9)
    require(below > above)
    mean, high, variance = low + below, low + below + above, draw.whole(10, 60)
    first, second = variance + below**2, variance + above**2
    middle = (low + high) / 2
    return Variant(
        f"Predicting {low} for every case gives an MSE of {first}. Predicting {high} for every "
        f"case gives an MSE of {second}. Which constant prediction has the least MSE?",
        mean,
        [
            "The best constant is the mean m, and the MSE of c is the variance plus (c − m)².",
            f"Subtract the two MSEs, and the variance cancels: (m − {low})² − (m − {high})² is "
            f"{first} − {second} = {first - second}.",
            f"The left side is a difference of squares, {high - low}(2m − {low + high}). So m is "
            f"({low + high} + {first - second} / {high - low}) / 2 = {mean}.",
        ],
        {
            "Halfway is best only if the two MSEs are equal.": middle,
            "That is the better of the two, but a third constant beats both.": high,
            "The mean lies nearer to the constant with the lower MSE.": 2 * middle - mean,
        },
    )


@chapter.question("Trained on MSE, scored by MAE", "sec-train-and-score", minutes=3)
def mae_of_the_mean(draw: Draw) -> Variant:
    y = _skewed(draw, 5)
    require(y.sum() % 5 == 0)
    mean, median = y.mean(), np.median(y)
    trained, least = rm.mae(y, mean), rm.mae(y, median)
    return Variant(
        f"The targets are {listed(y)}. You predict the constant with the least MSE, but are scored "
        "by MAE. How much higher is your MAE than that of the best constant for MAE?",
        trained - least,
        [
            f"You predict the mean, {averaged(y)}. Its MAE is {averaged(abs(y - mean))}.",
            f"The best constant is the median, {median}. Its MAE is {averaged(abs(y - median))}.",
            f"The difference is {trained} − {least} = {trained - least}.",
        ],
        {
            "That is the gap between the two constants. Compare their MAEs.": abs(mean - median),
            "That is your MAE. Subtract that of the median.": trained,
            "The mean has the least MSE, but the median has a lower MAE.": 0,
        },
    )
