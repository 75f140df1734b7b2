"""Questions on percentage, scaled and log errors."""

import math

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw, require
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import added, averaged, listed

chapter = Chapter("ch-percentage-errors")


def _portions(draw: Draw) -> tuple[np.ndarray, np.ndarray, str]:
    """Three true values that are easy to divide by, their residuals, and the story."""
    y = np.array([draw.one_of(sizes) for sizes in ([8, 10], [16, 20, 25], [40, 50, 80])])
    r = draw.signed(3, 1, 15)
    require(all(r < y))
    story = f"A canteen serves {listed(y)} portions of three dishes. It had planned for "
    return y, r, f"{story}{listed(y - r)}."


@chapter.question("MAPE by hand", "sec-mape-definition", minutes=2)
def mape_by_hand(draw: Draw) -> Variant:
    y, r, story = _portions(draw)
    return Variant(
        f"{story} What is the MAPE?",
        rm.mape(y, y - r),
        [
            f"The absolute errors are {listed(abs(r))}. Divide each by its true value.",
            f"The percentages average {averaged(100 * abs(r) / y)}%.",
        ],
        {
            mistakes.DIVIDED_BY_PREDICTION: rm.mape(y - r, y),
            "That divides the totals, which gives WAPE. Divide case by case.": rm.wape(y, y - r),
            mistakes.SIGNS_KEPT: abs(100 * np.mean(r / y)),
            mistakes.SUM_FOR_MEAN: 3 * rm.mape(y, y - r),
        },
        "%",
    )


@chapter.question("WAPE by hand", "sec-wape-definition", minutes=2)
def wape_by_hand(draw: Draw) -> Variant:
    y, r, story = _portions(draw)
    return Variant(
        f"{story} What is the WAPE?",
        rm.wape(y, y - r),
        [
            "WAPE divides the total absolute error by the total of the true values.",
            f"That is 100 × ({added(abs(r))}) / ({added(y)}) = {100 * abs(r).sum() / y.sum()}%.",
        ],
        {
            "That is the MAPE. WAPE adds up first and divides once.": rm.mape(y, y - r),
            mistakes.DIVIDED_BY_PREDICTION: rm.wape(y - r, y),
            mistakes.SIGNS_KEPT: 100 * abs(r.sum()) / y.sum(),
        },
        "%",
    )


@chapter.question("SMAPE by hand", "sec-smape-definition", minutes=3)
def smape_by_hand(draw: Draw) -> Variant:
    y, r = draw.wholes(2, 20, 60), draw.signed(2, 3, 15)
    terms = 200 * abs(r) / (2 * y - r)
    return Variant(
        f"The true values are {listed(y)}, and the forecasts are {listed(y - r)}. What is the "
        "SMAPE, on the scale from 0 to 200%?",
        rm.smape(y, y - r),
        [
            *(
                f"For {truth}, the term is 200 × {abs(e)} / ({truth} + {truth - e}) = {term}."
                for truth, e, term in zip(y, r, terms, strict=True)
            ),
            f"The mean is {averaged(terms)}%.",
        ],
        {
            "Divide by the mean of truth and forecast, not by their sum.": terms.mean() / 2,
            "That is the MAPE, which divides by the true value alone.": rm.mape(y, y - r),
            mistakes.SUM_FOR_MEAN: terms.sum(),
        },
        "%",
    )


@chapter.question("MASE by hand", "sec-mase-definition", minutes=3)
def mase_by_hand(draw: Draw) -> Variant:
    history, r = draw.wholes(5, 10, 30), draw.signed(2, 1, 9)
    changes, mae = abs(np.diff(history)), abs(r).mean()
    return Variant(
        f"A training series runs {listed(history)}, with no season. On the test set, a model's "
        f"residuals are {listed(r)}. What is its MASE?",
        rm.mase(r, 0, history),
        [
            f"The naive forecast repeats the last value. Its training MAE is {averaged(changes)}.",
            f"The model's test MAE is {averaged(abs(r))}.",
            f"The MASE is {mae} / {changes.mean()} = {mae / changes.mean()}.",
        ],
        {
            "Five values have only four changes, so divide by 4.": mae / (changes.sum() / 5),
            "The ratio is upside down. The model's MAE goes on top.": changes.mean() / mae,
            "Divide by the naive forecast's MAE, not by the mean of the series.": (
                mae / history.mean()
            ),
        },
    )


@chapter.question("The forecast that MAPE prefers", "sec-mape-optimum", minutes=4)
def best_guess_for_mape(draw: Draw) -> Variant:
    top = draw.bound(15, exam=19)
    y = np.append(np.sort(draw.wholes(2, 3, top)), np.sort(draw.wholes(3, top + 1, 4 * top, 2)))
    running = np.cumsum(1 / y)
    half = running[-1] / 2
    require(running[0] + 0.005 < half < running[1] - 0.005)
    return Variant(
        f"Repair times of {listed(y)} hours are equally likely. Which single forecast has the "
        "lowest MAPE in the long run?",
        rm.weighted_median(y, 1 / y),
        [
            f"MAPE is least at the median weighted by 1/y. The weights are {listed(1 / y)}.",
            f"Half of their total is {half}. The running total starts {listed(running[:2])}.",
            f"It passes the half at the second value, so the best forecast is {y[1]}.",
        ],
        {
            "That is the plain median. MAPE gives small values more weight.": y[2],
            "The running total of the weights has not reached one half there.": y[0],
            "That is the mean, which has the least squared error.": y.mean(),
            "That is the weighted mean. MAPE needs the weighted median.": 5 / running[-1],
        },
        "hours",
    )


@chapter.question("The same error on another scale", "sec-mape-origin", minutes=2)
def percentage_in_fahrenheit(draw: Draw) -> Variant:
    y, error = draw.whole(4, 70) / 2, draw.whole(5, 45) / 10
    truth, size = 1.8 * y + 32, 1.8 * error
    return Variant(
        f"The temperature is {y} °C, and the forecast was {y + error} °C. What is the absolute "
        "percentage error once both are in Fahrenheit? To convert, multiply by 1.8 and add 32.",
        rm.mape([truth], [1.8 * (y + error) + 32]),
        [
            f"The true value becomes 1.8 × {y} + 32 = {truth}.",
            f"The 32 cancels in the error, which becomes 1.8 × {error} = {size}.",
            f"The percentage error is 100 × {size} / {truth} = {100 * size / truth}%.",
        ],
        {
            "That is the percentage in Celsius. Moving the zero changes it.": 100 * error / y,
            "The error must be converted too.": 100 * error / truth,
            mistakes.DIVIDED_BY_PREDICTION: 100 * size / (truth + size),
        },
        "%",
    )


@chapter.question("RMSLE by hand", "sec-log-errors", minutes=3)
def rmsle_by_hand(draw: Draw) -> Variant:
    (low, other), (up, down) = draw.wholes(2, 2, 20), draw.wholes(2, 2, draw.bound(6, exam=9))
    y, forecast = np.array([low, other * down]) - 1, np.array([low * up, other]) - 1
    logs = np.log([1 / up, down])
    mean = np.mean(logs**2)
    return Variant(
        f"The true counts are {listed(y)}, and the forecasts are {listed(forecast)}. "
        "What is the RMSLE?",
        rm.rmsle(y, forecast),
        [
            f"Add 1 to every number. The ratios of truth to forecast are then 1/{up} and {down}.",
            f"Their natural logarithms are {listed(logs)}.",
            f"The squares average {averaged(logs**2)}, and √{mean} = {mean**0.5}.",
        ],
        {
            "RMSLE adds 1 to each value before taking its logarithm.": (
                rm.rmse(np.log(y), np.log(forecast))
            ),
            "That is the mean squared log error. Take its root.": mean,
            "That uses logarithms to base 10. Use natural ones.": mean**0.5 / math.log(10),
        },
    )


@chapter.question("Back from logarithms", "sec-log-back-transform", minutes=2)
def geometric_mean(draw: Draw) -> Variant:
    y = np.array([draw.whole(2, 9), draw.whole(10, 40), draw.whole(100, 900, 50)])
    logs = np.log(y)
    return Variant(
        f"You fit a constant to the natural logarithms of {listed(y)} by least squares, and apply "
        "exp to the result. What is your forecast?",
        y.prod() ** (1 / 3),
        [
            f"The best constant is the mean of the logarithms, {averaged(logs)}.",
            f"The forecast is exp({logs.mean()}) = {np.exp(logs.mean())}, the geometric mean.",
        ],
        {
            "That is the mean. Averaging logarithms gives the lower, geometric mean.": y.mean(),
            "That is still a logarithm. Apply exp to it.": logs.mean(),
            "That is the median, which absolute error on the logarithms would give.": y[1],
        },
    )
