"""Questions on the pinball loss, quantiles and intervals."""

import math

import numpy as np

import regmetrics as rm
from regcourse.practice.bank import mistakes
from regcourse.practice.bank.draw import Draw, require
from regcourse.practice.bank.question import Chapter
from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import averaged, listed

chapter = Chapter("ch-quantile-loss")


@chapter.question("Pinball by hand", "sec-pinball-loss", minutes=3)
def pinball_by_hand(draw: Draw) -> Variant:
    tau, q, r = draw.one_of([0.7, 0.8, 0.9]), draw.whole(25, 50), draw.signed(4, 1, 15)
    losses = np.where(r > 0, tau * r, (tau - 1) * r)
    return Variant(
        f"A forecast of the {tau}-quantile of a delivery time is {q} minutes. Four deliveries take "
        f"{listed(q + r)} minutes. What is the mean pinball loss?",
        rm.pinball(q + r, q, tau),
        [
            f"The residuals are {listed(r)}.",
            f"Multiply the size of a positive one by {tau}, and of a negative one by {1 - tau}.",
            f"The losses average {averaged(losses)}.",
        ],
        {
            "The slopes are swapped. τ applies when the forecast is too low.": (
                rm.pinball(q + r, q, 1 - tau)
            ),
            "A forecast that is too high has the other slope, 1 − τ.": tau * abs(r).mean(),
            mistakes.SUM_FOR_MEAN: losses.sum(),
        },
        "minutes",
    )


@chapter.question("The best constant for pinball loss", "sec-pinball-minimiser", minutes=2)
def best_quantile(draw: Draw) -> Variant:
    y, tau = draw.wholes(7, 3, 60), draw.one_of([0.2, 0.3, 0.6, 0.75, 0.8])
    ordered, rank = np.sort(y), math.ceil(7 * tau)
    return Variant(
        f"The targets are {listed(y)}. Which constant has the least pinball loss at τ = {tau}?",
        rm.quantile(y, tau),
        [
            f"The rank is nτ rounded up. Here 7 × {tau} = {7 * tau}, so the rank is {rank}.",
            f"In order the targets are {listed(ordered)}. That rank holds {ordered[rank - 1]}.",
        ],
        {
            "Round the rank nτ up, not down.": ordered[rank - 2],
            "That interpolates, as numpy does by default. The best constant is one of the "
            "targets.": np.quantile(y, tau),
            "That is the quantile at 1 − τ.": rm.quantile(y, 1 - tau),
        },
    )


@chapter.question("From costs to a level", "sec-stocking", minutes=2)
def level_from_costs(draw: Draw) -> Variant:
    salvage = draw.whole(1, 12)
    over, under = draw.wholes(2, 2, 20)
    cost = salvage + over
    return Variant(
        f"A shop buys cakes for {cost} euros each and sells them for {cost + under}. Any left over "
        f"are sold off for {salvage}. At which quantile level τ of the demand should it stock?",
        under / (under + over),
        [
            f"A cake too few loses the profit, {cost + under} − {cost} = {under}.",
            f"A cake too many loses {cost} − {salvage} = {over}.",
            f"The level is {under} / ({under} + {over}) = {under / (under + over)}.",
        ],
        {
            mistakes.COSTS_SWAPPED: over / (under + over),
            "A cake too many is not a total loss, since it is sold off.": under / (under + cost),
            "Divide by the sum of the two costs.": under / over,
        },
    )


@chapter.question("Programmes for a match", "sec-stocking", minutes=3)
def copies_to_print(draw: Draw) -> Variant:
    n, under, over = draw.whole(41, 199), draw.whole(4, 15), draw.whole(1, 3)
    require(n * under % (under + over))
    tau = under / (under + over)
    return Variant(
        f"Demand for a match programme is equally likely to be any whole number from 1 to {n}. The "
        f"cost in dollars is {under} for each copy too few, and {over} for each copy too many. "
        "How many should the club print?",
        rm.quantile(range(1, n + 1), tau),
        [
            f"The best level is {under} / ({under} + {over}) = {tau}.",
            f"The club needs the least number that covers that share of the {n} outcomes.",
            f"Since {n} × {under} / {under + over} = {n * tau}, that is {math.ceil(n * tau)}.",
        ],
        {
            mistakes.COSTS_SWAPPED: rm.quantile(range(1, n + 1), 1 - tau),
            "That is the mean demand, which ignores the costs.": (n + 1) / 2,
            "That covers a little too small a share. Round up.": math.floor(n * tau),
        },
        "copies",
        whole=True,
    )


@chapter.question("Reading costs from behaviour", "sec-stocking", minutes=2)
def implied_cost(draw: Draw) -> Variant:
    days, out = draw.whole(20, draw.bound(100, exam=200), 5), draw.whole(2, 9)
    over = draw.whole(2, draw.bound(15, exam=19))
    return Variant(
        f"In the long run, a florist runs out of roses on {out} days in every {days}. An unsold "
        f"bunch costs her {over} dollars. If she is minimising her expected cost, what does she "
        "reckon that a bunch too few costs?",
        over * (days - out) / out,
        [
            f"She has enough on {days - out} days for every {out} on which she runs out.",
            "At the best stock, those odds equal the cost of too few over the cost of too many.",
            f"So one too few costs {over} × {days - out} / {out} = {over * (days - out) / out}.",
        ],
        {
            mistakes.COSTS_SWAPPED: over * out / (days - out),
            "That is the sum of the two costs.": over * days / out,
            "That is the ratio of the costs. Multiply it by the known one.": (days - out) / out,
        },
        "dollars",
    )


@chapter.question("Coverage by hand", "sec-quantile-intervals", minutes=1)
def coverage_by_hand(draw: Draw) -> Variant:
    low, high = draw.whole(15, 30), draw.whole(45, 60)
    most = draw.bound(3, exam=6)
    below, within, above = draw.whole(1, most), draw.whole(2, 2 * most), draw.whole(1, most)
    n = below + within + above + 1
    require(most + 5 <= n <= most + 8)
    outside = [*draw.wholes(below, 1, low - 1), *draw.wholes(above, high + 1, 80)]
    y = draw.shuffled([*outside, *draw.wholes(within, low + 1, high - 1), high])
    return Variant(
        f"A model gives every case the interval from {low} to {high}, ends included. The outcomes "
        f"are {listed(y)}. What is the coverage?",
        100 * rm.coverage(y, low, high),
        [
            f"Of the {n} outcomes, {listed(sorted(outside))} lie outside the interval.",
            f"The coverage is 100 × {within + 1} / {n} = {100 * (within + 1) / n}%.",
        ],
        {
            "An outcome on an end of the interval is covered.": 100 * within / n,
            "That is the share outside the interval.": 100 * (below + above) / n,
            "Outcomes below the interval are not covered either.": 100 * (n - above) / n,
        },
        "%",
    )


@chapter.question("The interval score", "sec-interval-score", minutes=2)
def interval_score_by_hand(draw: Draw) -> Variant:
    low, width, beyond = draw.whole(10, 50), draw.whole(6, 25), draw.whole(2, 9)
    level = draw.one_of([50, 60, 80, 90])
    alpha, high = (100 - level) / 100, low + width
    return Variant(
        f"A central {level}% interval runs from {low} to {high}, and the outcome is "
        f"{high + beyond}. What is the interval score?",
        rm.interval_score([high + beyond], low, high, alpha),
        [
            f"The width is {width}, the outcome lies {beyond} outside, and α is {alpha}.",
            f"The score is {width} + 2 / {alpha} × {beyond} = {width + 2 / alpha * beyond}.",
        ],
        {
            "The penalty is 2/α for each unit outside, not 1/α.": width + beyond / alpha,
            "That is the penalty alone. Add the width.": 2 / alpha * beyond,
            "α is the share that the interval should leave out, not its coverage.": (
                width + 2 / (1 - alpha) * beyond
            ),
        },
    )


@chapter.question("The conformal rank", "sec-conformal", minutes=2)
def conformal_rank(draw: Draw) -> Variant:
    n, level = draw.whole(40, 600), draw.whole(70, 95, 5)
    rank = -(-(n + 1) * level // 100)
    return Variant(
        f"You have {n} calibration scores, and want split-conformal intervals with a coverage of "
        f"at least {level}%. Counting from the smallest, which score do you widen them by?",
        rank,
        [
            "The rank is (n + 1)(1 − α), rounded up.",
            f"Here {n + 1} × {level / 100} = {(n + 1) * level / 100}, so the rank is {rank}.",
        ],
        {
            "The new case is ranked along with the others, so use n + 1 and round up.": (
                -(-n * level // 100)
            ),
            "That counts from the largest score.": n + 1 - rank,
            "Each score measures both ends already, so α is not halved.": (
                -(-(n + 1) * (100 + level) // 200)
            ),
        },
        whole=True,
    )


@chapter.question("CRPS of two outcomes", "sec-crps", minutes=3)
def crps_by_hand(draw: Draw) -> Variant:
    low, high, y = np.sort(draw.wholes(3, 2, 45))
    distance, gap = y - (low + high) / 2, high - low
    return Variant(
        f"A forecast gives equal chances to {low} and {high}, and the outcome is {y}. What is the "
        "CRPS? It equals the mean distance from a draw of the forecast to the outcome, less half "
        "the mean distance between two independent draws.",
        rm.crps([y], [low, high]),
        [
            f"The mean distance to the outcome is {averaged([y - low, y - high])}.",
            f"Two draws differ half of the time, so their mean distance is {gap} / 2 = {gap / 2}.",
            f"The CRPS is {distance} − {gap / 2} / 2 = {distance - gap / 4}.",
        ],
        {
            "That is the first term alone.": distance,
            "Two independent draws are equal half of the time.": distance - gap / 2,
            "The second term is subtracted, not added.": distance + gap / 4,
        },
    )
