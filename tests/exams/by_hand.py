"""Every question of the bank solved a second time, from the numbers in its printed wording.

Nothing here uses the bank, regmetrics or numpy. Where a question asks for the best of something,
the candidates are tried.
"""

from math import ceil, exp, log, sqrt
from statistics import fmean, median, pvariance, stdev


def minus(a, b):
    return [x - y for x, y in zip(a, b, strict=True)]


def residuals(v):
    return minus(v[: len(v) // 2], v[len(v) // 2 :])


def off(y, c):
    return [each - c for each in y]


def mae(r):
    return fmean(map(abs, r))


def mse(r):
    return fmean(each**2 for each in r)


def cost(r, under, over):
    return sum(under * each if each > 0 else -over * each for each in r)


def huber(r, delta):
    return fmean(e**2 / 2 if abs(e) <= delta else delta * abs(e) - delta**2 / 2 for e in r)


def slope(f, at):
    return (f(at + 1e-5) - f(at - 1e-5)) / 2e-5


def least_mae(y):
    return min(mae(off(y, c)) for c in y)


def steps(series):
    return minus(series[1:], series[:-1])


def poisson(y, forecast):
    return 2 * ((y * log(y / forecast) if y else 0) - y + forecast)


def canteen(v):
    return [(abs(y - p), y) for y, p in zip(v[:3], v[3:], strict=True)]


def reweighted(*v):
    y, (delta, c) = v[:3], v[3:]
    return fmean(y, [min(1, delta / abs(each - c)) for each in y])


# fmt: off
SOLVERS = {
    "bias-by-hand": lambda *v: fmean(residuals(v)),
    "mae-by-hand": lambda *v: mae(residuals(v)),
    "mse-by-hand": lambda *v: mse(residuals(v)),
    "rmse-by-hand": lambda *r: sqrt(mse(r)),
    "share-of-mse": lambda *v: 100 * v[5] ** 2 / 5 / mse(v[:5]),
    "rmse-without-bias": lambda rmse, bias, shift: sqrt(rmse**2 - 2 * shift * bias + shift**2),
    "largest-rmse": lambda error, n: sqrt(mse([error * n] + [0] * (int(n) - 1))),
    "pooled-rmse": lambda a, m, b, n: sqrt(mse([a] * int(m) + [b] * int(n))),
    "remove-a-batch": lambda all_, n, m, bad: sqrt((all_**2 - bad**2 * m / n) / (1 - m / n)),
    "weighted-mae": lambda *v: fmean(list(map(abs, v[:3])), v[3:]),
    "best-constant-for-mse": lambda *y: min(range(1000), key=lambda c: mse(off(y, c / 10))) / 10,
    "least-mse": lambda *y: pvariance(y),
    "least-mae": lambda *y: least_mae(y),
    "largest-median": lambda *y: max(c for c in y if mae(off(y, c)) < least_mae(y) + 1e-9),
    "price-of-wrong-constant": lambda mean, c, sd: sqrt(mse(off([mean - sd, mean + sd], c))),
    "slope-by-counting": lambda *v: slope(lambda c: mae(off(v[:-1], c)), v[-1] + 0.01),
    "best-shift": lambda *v: min(range(-99, 99), key=lambda c: mae(off(residuals(v), c))),
    "group-medians": lambda *v: (least_mae(v[:3]) + least_mae(v[3:])) / 2,
    "mean-from-two-scores": lambda a, at_a, b, at_b: next(m for m in range(99) if at_a - (a - m) ** 2 == at_b - (b - m) ** 2),
    "mae-of-the-mean": lambda *y: mae(off(y, fmean(y))) - least_mae(y),
    "winsorised-mean": lambda *y: fmean(sorted(y)[at] for at in (1, 1, 2, 3, 4, 4)),
    "slope-with-leverage": lambda *v: slope(lambda b: mae(minus(v[4:8], [b * x for x in v[:4]])), v[8]),
    "mse-slope": lambda *v: slope(lambda c: mse(off(v[:4], c)), v[4]),
    "median-sensitivity": lambda *v: 4 * (median(v) - median(v[:3])),
    "mean-after-a-typo": lambda n, mean, right, typed: (n * mean - right + typed) / n,
    "faulty-sensors": lambda n, bad: max(k for k in range(int(n)) if median([0] * (int(n) - k) + [1] * k) == 0) - bad,
    "median-absolute-error": lambda *r: median(map(abs, r)),
    "error-that-ties": lambda n, a, b: sqrt(b**2 + n * (a**2 - b**2)),
    "mae-with-an-outlier": lambda error, n, r: mae([error] * int(n) + [r]),
    "huber-of-one-error": lambda y, p, delta: huber([y - p], delta),
    "mean-huber-loss": lambda *v: huber(v[:4], v[4]),
    "huber-step": lambda a, b, c, at, delta, size: at - size * slope(lambda p: huber(off([a, b, c], p), delta), at),
    "huber-constant": lambda *v: min(range(-900, 900), key=lambda c: huber(off(v[:4], c / 12), v[4])) / 12,
    "huber-threshold": lambda *v: v[5] * median(map(abs, v[:5])) / v[6],
    "reweighted-mean": reweighted,
    "epsilon-insensitive-by-hand": lambda *v: fmean(max(abs(r), v[5]) - v[5] for r in v[:5]),
    "r2-by-hand": lambda *v: 1 - mse(residuals(v)) / pvariance(v[:4]),
    "r2-from-rmse": lambda rmse, sd: 1 - (rmse / sd) ** 2,
    "skill-from-rmse": lambda model, baseline, _: 1 - (model / baseline) ** 2,
    "adjusted-r2-by-hand": lambda k, r2, n: r2 - (1 - r2) * k / (n - k - 1),
    "r2-of-training-mean": lambda c, mean, sd: 1 - mse(off([mean - sd, mean + sd], c)) / sd**2,
    "r2-without-bias": lambda r2, bias, sd, _: 1 - ((1 - r2) * sd**2 - bias**2) / sd**2,
    "d2-by-hand": lambda *v: 1 - mae(v[5:]) / least_mae(v[:5]),
    "mape-by-hand": lambda *v: fmean(100 * error / y for error, y in canteen(v)),
    "wape-by-hand": lambda *v: 100 * mae(residuals(v)) / fmean(v[:3]),
    "smape-by-hand": lambda a, b, p, q, *_: 100 * (abs(a - p) / (a + p) + abs(b - q) / (b + q)),
    "mase-by-hand": lambda *v: mae(v[5:]) / mae(steps(v[:5])),
    "best-guess-for-mape": lambda *y: min(range(1, 99), key=lambda c: sum(abs(e - c) / e for e in y)),
    "percentage-in-fahrenheit": lambda y, p, times, add: 100 * abs(1 - (times * p + add) / (times * y + add)),
    "rmsle-by-hand": lambda *v: sqrt(mse(residuals([log(1 + each) for each in v]))),
    "geometric-mean": lambda *y: exp(fmean(map(log, y))),
    "pinball-by-hand": lambda tau, q, *y: cost(off(y, q), tau, 1 - tau) / 4,
    "best-quantile": lambda *v: min(range(99), key=lambda c: cost(off(v[:7], c), v[7], 1 - v[7])),
    "level-from-costs": lambda buy, sell, left: (sell - buy) / (sell - left),
    "copies-to-print": lambda _, n, under, over: min(range(int(n) + 1), key=lambda c: cost(off(range(1, int(n) + 1), c), under, over)),
    "implied-cost": lambda out, days, over: over * (1 - out / days) / (out / days),
    "coverage-by-hand": lambda low, high, *y: 100 * fmean(low <= each <= high for each in y),
    "interval-score-by-hand": lambda level, low, high, y: high - low + 200 / (100 - level) * max(y - high, low - y, 0),
    "conformal-rank": lambda n, level: ceil((n + 1) * level / 100),
    "crps-by-hand": lambda low, high, y: (high - low) / 4 + (y - high),  # the integral
    "break-even-cost": lambda spare_a, short_a, spare_b, short_b, price: price * (spare_a - spare_b) / (short_b - short_a),
    "forecast-for-squared-error": lambda *v: fmean(v[:3], v[3:]),
    "poisson-deviance-by-hand": lambda a, b, p, q: (poisson(a, p) + poisson(b, q)) / 2,
    "gamma-deviance-by-hand": lambda y, p: 2 * (log(p / y) + (y - p) / p),
    "rmse-of-a-new-mix": lambda day, night, share: sqrt(mse([day] * (100 - int(share)) + [night] * int(share))),
    "mae-of-the-other-slice": lambda all_, town, share: (100 * all_ - share * town) / (100 - share),
    "standard-error-by-hand": lambda *r: stdev(map(abs, r)) / 2,
    "upper-end-of-interval": lambda n, mean, sd, _, z: mean + z * sd / sqrt(n),
    "cases-needed": lambda n, now, wanted: n * (now / wanted) ** 2,
    "paired-standard-error": lambda *v: stdev(residuals(v)) / 2,
    "gain-from-pairing": lambda n, sd, rho: sd * sqrt((2 - 2 * rho) / n),
    "dependent-standard-error": lambda n, sd, rho, *_: sqrt(n * sd**2 + 2 * n * rho * sd**2) / n,
    "rmse-over-folds": lambda *scores: sqrt(mse(scores)),
    "total-cost": lambda *v: cost(minus(v[3:6], v[:3]), *v[6:]),
    "skill-from-r2": lambda model, baseline: (model - baseline) / (1 - baseline),
    "seasonal-baseline": lambda *v: mae(residuals(v)),
    "safety-margin": lambda *v: min(range(-99, 99), key=lambda c: cost(off(v[:7], c), *v[7:])),
    "saving-from-pinball": lambda under, over, old, new, hours: hours * (old - new) * under / (under / (under + over)),
    "expected-squared-error": lambda m, s, p, t: mse([m + a * s - p - b * t for a in (1, -1) for b in (1, -1)]),
    "error-of-an-average": lambda noise, bias, variance, k: noise + bias**2 + k * variance / k**2,
    "best-validation-error": lambda *v: min(v[3:]) - v[v[3:].index(min(v[3:]))],
    "best-score-of-a-search": lambda *v: max(-fmean(v[at : at + 2]) for at in (0, 2, 4)),
    "diebold-mariano-statistic": lambda n, mean, variance, _, lagged: mean * sqrt(n / (variance + 2 * lagged)),
    "rmsse-by-hand": lambda *v: sqrt(mse(v[4:]) / mse(steps(v[:4]))),
    "mean-rmsse": lambda a, b, naive_a, naive_b: fmean([a / naive_a, b / naive_b]),
}
# fmt: on
