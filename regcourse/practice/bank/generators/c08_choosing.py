"""Questions on costs, deviances and slices."""

import math

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import averaged, listed, rooted

chapter = Chapter("ch-choosing")


BASE_TEN = "That uses logarithms to base 10. Use natural ones."
HALVED = "A deviance has a factor of 2 in front."


@chapter.question("The price at which models tie", "sec-choosing-cost", minutes=3)
def break_even_cost(draw: Draw) -> Variant:
    (spare_a, spare_b), (short_b, short_a) = (np.sort(draw.wholes(2, 10, 120, 10)) for _ in "ab")
    price, more, fewer = draw.whole(2, 6), spare_b - spare_a, short_a - short_b
    return Variant(
        f"Over a month, model A leaves a canteen with {spare_a} meals too many and {short_a} too "
        f"few. Model B leaves it with {spare_b} too many and {short_b} too few. A spare meal costs "
        f"{price} euros. At what cost of a missing meal do the two models tie?",
        price * more / fewer,
        [
            f"B's extra spare meals cost {price} × ({spare_b} − {spare_a}) = {price * more} euros.",
            f"In return it is short of {short_a} − {short_b} = {fewer} fewer meals.",
            f"They tie when each of those costs {price * more} / {fewer} = {price * more / fewer}.",
        ],
        {
            "That is the ratio of the two costs. Multiply it by the known one.": more / fewer,
            mistakes.COSTS_SWAPPED: price * fewer / more,
            "That is the extra cost of B's spare meals. Share it among the meals saved.": (
                price * more
            ),
        },
        "euros",
    )


@chapter.question("The forecast that a score rewards", "sec-consistent-scores", minutes=2)
def forecast_for_squared_error(draw: Draw) -> Variant:
    y, chances = np.sort(draw.wholes(3, 0, 90, 2)), draw.one_of([(6, 3, 1), (7, 2, 1), (6, 2, 2)])
    p = np.array(chances) / 10
    terms = " + ".join(f"{chance} × {value}" for chance, value in zip(p, y, strict=True))
    return Variant(
        f"You believe that demands of {listed(y)} have the probabilities {listed(p)}. Your "
        "forecast will be scored by squared error. Which forecast has the least expected loss?",
        p @ y,
        ["Expected squared error is least at the mean.", f"The mean is {terms} = {p @ y}."],
        {
            "That is the median, which absolute error rewards.": rm.weighted_median(y, p),
            "The outcomes are not equally likely. Weight each by its probability.": y.mean(),
            "The probabilities add up to 1 already, so do not divide by 3.": p @ y / 3,
        },
    )


@chapter.question("Poisson deviance by hand", "sec-deviances", minutes=3)
def poisson_deviance_by_hand(draw: Draw) -> Variant:
    first, second, times = draw.whole(2, 19) / 2, draw.whole(2, 30), draw.whole(2, 5)
    y = second * times
    loss = 2 * (y * math.log(times) - y + second)
    return Variant(
        f"The counts are 0 and {y}, and the forecasts are {first} and {second}. What is the mean "
        "Poisson deviance?",
        rm.poisson_deviance([0, y], [first, second]),
        [
            f"At a count of zero the loss is twice the forecast, 2 × {first} = {2 * first}.",
            f"The other loss is 2 × ({y} × log({times}) − {y} + {second}) = {loss}.",
            f"The mean is {averaged([2 * first, loss])}.",
        ],
        {
            "A count of zero still has a loss: twice its forecast.": loss / 2,
            HALVED: (2 * first + loss) / 4,
            mistakes.SUM_FOR_MEAN: 2 * first + loss,
            BASE_TEN: first + y * math.log10(times) - y + second,
        },
    )


@chapter.question("Gamma deviance by hand", "sec-deviances", minutes=2)
def gamma_deviance_by_hand(draw: Draw) -> Variant:
    forecast, ratio = draw.whole(100, 900, 10), draw.whole(15, 49) / 10
    y, loss = forecast * ratio, 2 * (ratio - 1 - math.log(ratio))
    return Variant(
        f"A claim of {y} euros was forecast as {forecast}. What is its gamma deviance?",
        rm.gamma_deviance([y], forecast),
        [
            f"The ratio of truth to forecast is {y} / {forecast} = {ratio}.",
            f"The deviance is 2 × ({ratio} − 1 − log({ratio})) = {loss}.",
        ],
        {
            "The ratio is truth over forecast, not forecast over truth.": (
                rm.gamma_deviance([forecast], y)
            ),
            HALVED: loss / 2,
            BASE_TEN: 2 * (ratio - 1 - math.log10(ratio)),
        },
    )


@chapter.question("A new mix", "sec-report-by-slice", minutes=2)
def rmse_of_a_new_mix(draw: Draw) -> Variant:
    share, day = draw.whole(10, 40, 5) / 100, draw.whole(2, 15)
    night = draw.whole(16, draw.bound(35, exam=49))
    mse = (1 - share) * day**2 + share * night**2
    return Variant(
        f"A model's RMSE is {day} by day and {night} by night. Next year, {100 * share}% of the "
        "cases will be at night. What overall RMSE should you expect?",
        rm.rmse([day, night], 0, sample_weight=[1 - share, share]),
        [
            f"The overall MSE is {1 - share} × {day}² + {share} × {night}² = {mse}.",
            rooted(mse),
        ],
        {
            mistakes.MEAN_OF_RMSES: (1 - share) * day + share * night,
            "The slices differ in size. Weight each by its share.": rm.rmse([day, night], 0),
            mistakes.NO_ROOT: mse,
        },
    )


@chapter.question("The slice that a report left out", "sec-report-by-slice", minutes=2)
def mae_of_the_other_slice(draw: Draw) -> Variant:
    share, town = draw.one_of([75, 80, 90, 95]) / 100, draw.whole(20, 99) / 10
    overall = town + draw.whole(3, 18) / 10
    rest = overall - share * town
    return Variant(
        f"A model's MAE is {overall} minutes overall, and {town} on the {100 * share}% of trips "
        "that are in town. What is its MAE on the other trips?",
        rest / (1 - share),
        [
            "The overall MAE is the mean of the slices' MAEs, weighted by their shares.",
            f"The other trips supply {overall} − {share} × {town} = {rest} of it.",
            f"Their MAE is {rest} / {1 - share} = {rest / (1 - share)}.",
        ],
        {
            "That treats the two slices as equally large.": 2 * overall - town,
            "That is their part of the overall MAE. Divide it by their share.": rest,
            "The two shares have changed places.": (overall - (1 - share) * town) / share,
        },
        "minutes",
    )
