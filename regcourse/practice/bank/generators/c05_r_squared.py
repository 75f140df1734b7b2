"""Questions on R², skill and D²."""

import math

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw, require
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import added, listed

chapter = Chapter("ch-r-squared")


ROOTS_COMPARED = "That compares the roots. Square both before you divide."


@chapter.question("R² by hand", "sec-r2-definition", minutes=4)
def r2_by_hand(draw: Draw) -> Variant:
    y, r = np.sort(draw.wholes(4, 6, 26)), draw.signed(4, 1, 5)
    sse, sst = sum(r**2), sum((y - y.mean()) ** 2)
    require(y.sum() % 4 == 0 and sst > 1.2 * sse and np.ptp(y - r))
    return Variant(
        f"Four seedlings grow {listed(y)} cm. A model predicted {listed(y - r)} cm. "
        "What is its R²?",
        rm.r2(y, y - r),
        [
            f"The residuals are {listed(r)}, so SSE is {added(r**2)} = {sse}.",
            f"The mean target is {y.mean()}, so SST is {added((y - y.mean()) ** 2)} = {sst}.",
            f"R² is 1 − {sse} / {sst} = {1 - sse / sst}.",
        ],
        {
            mistakes.RATIO_NOT_SUBTRACTED: sse / sst,
            "SST measures the spread of the targets, not of the predictions.": rm.r2(y - r, y),
            "SST adds the squared distances from the mean, not from zero.": 1 - sse / sum(y**2),
        },
    )


@chapter.question("From RMSE to R²", "sec-r2-spread", minutes=1)
def r2_from_rmse(draw: Draw) -> Variant:
    sd = draw.whole(20, 120)
    rmse = draw.whole(sd // 4, sd - 3)
    return Variant(
        f"A model has an RMSE of {rmse} on targets whose standard deviation (with divisor n) is "
        f"{sd}. What is its R²?",
        rm.r2([-sd, sd], [rmse - sd, rmse + sd]),
        [
            "R² is 1 minus the MSE over the variance of the targets.",
            f"That is 1 − {rmse}² / {sd}² = {1 - rmse**2 / sd**2}.",
        ],
        {
            ROOTS_COMPARED: 1 - rmse / sd,
            mistakes.RATIO_NOT_SUBTRACTED: rmse**2 / sd**2,
            "Square the ratio first, and then subtract it from 1.": (1 - rmse / sd) ** 2,
        },
    )


@chapter.question("From RMSE to skill", "sec-r2-skill", minutes=2)
def skill_from_rmse(draw: Draw) -> Variant:
    (model, baseline), sd = np.sort(draw.wholes(2, 3, 19)), draw.whole(20, 45)
    return Variant(
        f"A forecast has an RMSE of {model} minutes. On the same trips the timetable has an RMSE "
        f"of {baseline} minutes, and the trip times have a standard deviation of {sd}. What is "
        "the forecast's squared-error skill against the timetable, as a fraction?",
        rm.skill_score([0], [model], [baseline]),
        [
            "Skill is 1 minus the model's MSE over the baseline's. The timetable is the baseline.",
            f"That is 1 − {model}² / {baseline}² = {1 - model**2 / baseline**2}.",
        ],
        {
            ROOTS_COMPARED: 1 - model / baseline,
            "That is R², whose baseline is the mean. Use the timetable.": 1 - model**2 / sd**2,
            mistakes.RATIO_NOT_SUBTRACTED: model**2 / baseline**2,
        },
    )


@chapter.question("Many features, few points", "sec-r2-adjusted", minutes=2)
def adjusted_r2_by_hand(draw: Draw) -> Variant:
    k, r2 = draw.whole(5, draw.bound(15, exam=25)), draw.whole(40, 85) / 100
    n = k + draw.whole(4, 14)
    remaining = (1 - r2) * (n - 1) / (n - k - 1)
    return Variant(
        f"A least-squares fit with an intercept and {k} features reaches R² = {r2} on its {n} "
        "training points. What is its adjusted R²?",
        rm.adjusted_r2(np.arange(n), np.arange(n) + np.arange(n).std() * (1 - r2) ** 0.5, k),
        [
            "Adjusted R² is 1 − (1 − R²)(n − 1) / (n − k − 1).",
            f"That is 1 − {1 - r2} × {n - 1} / {n - k - 1} = {1 - remaining}.",
        ],
        {
            "Count the intercept too: divide by n − k − 1.": 1 - (1 - r2) * (n - 1) / (n - k),
            "The fraction is upside down. The adjustment can only lower R².": (
                1 - (1 - r2) * (n - k - 1) / (n - 1)
            ),
            mistakes.RATIO_NOT_SUBTRACTED: remaining,
        },
    )


@chapter.question("The training mean on a test set", "sec-r2-test-set", minutes=2)
def r2_of_training_mean(draw: Draw) -> Variant:
    c, gap, sd = draw.whole(20, 80), draw.whole(2, 12), draw.whole(4, 15)
    return Variant(
        f"You predict the training mean, {c}, for every test case. The test targets have a mean of "
        f"{c + gap} and a standard deviation (with divisor n) of {sd}. What is the test R²?",
        rm.r2([c + gap - sd, c + gap + sd], c),
        [
            f"The constant's MSE is {sd}² + ({c + gap} − {c})² = {sd**2 + gap**2}.",
            f"R² is 1 − {sd**2 + gap**2} / {sd}² = {-(gap**2) / sd**2}.",
        ],
        {
            "Only the mean of the test targets scores zero. Other constants do worse.": 0,
            "The MSE includes the variance of the targets as well as the squared bias.": (
                1 - gap**2 / sd**2
            ),
            ROOTS_COMPARED: 1 - math.hypot(sd, gap) / sd,
        },
    )


@chapter.question("R² after removing a bias", "sec-r2-bias", minutes=2)
def r2_without_bias(draw: Draw) -> Variant:
    r2, bias, sd = draw.whole(15, 65) / 100, draw.whole(2, 15), draw.one_of([10, 20, 25, 40, 50])
    gain = bias**2 / sd**2
    require(r2 + gain < 0.97)
    return Variant(
        f"A model has R² = {r2} and a bias of {bias}, on targets whose standard deviation (with "
        f"divisor n) is {sd}. You add {bias} to every prediction. What is R² now?",
        r2 + gain,
        [
            "The shift lowers the MSE by the squared bias, and leaves the targets as they were.",
            f"R² becomes {r2} + {bias}² / {sd}² = {r2 + gain}.",
        ],
        {
            "A shift leaves the correlation as it was, but it changes R².": r2,
            ROOTS_COMPARED: r2 + bias / sd,
            "Removing a bias lowers the MSE, so it raises R².": r2 - gain,
        },
    )


@chapter.question("D² by hand", "sec-r2-d2", minutes=3)
def d2_by_hand(draw: Draw) -> Variant:
    y, r = np.append(np.sort(draw.wholes(4, 8, 25)), draw.whole(35, 60)), draw.signed(5, 1, 7)
    model, distances = abs(r).sum(), abs(y - y[2])
    baseline = distances.sum()
    return Variant(
        f"The targets are {listed(y)}, and a model's residuals are {listed(r)}. "
        "What is its D² for absolute error?",
        rm.d2_absolute(y, y - r),
        [
            f"The model's absolute errors add up to {added(abs(r))} = {model}.",
            f"The baseline is the median, {y[2]}. Its errors add up to {added(distances)} = "
            f"{baseline}.",
            f"D² is 1 − {model} / {baseline} = {1 - model / baseline}.",
        ],
        {
            "The baseline for absolute error is the median, not the mean.": (
                1 - model / abs(y - y.mean()).sum()
            ),
            mistakes.RATIO_NOT_SUBTRACTED: model / baseline,
            "That is R², which uses squared errors.": rm.r2(y, y - r),
        },
    )
