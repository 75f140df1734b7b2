mistakes:
  tau-flipped:
    title: The result is the one for the level 1 − τ
    explanation: >-
      The level τ is the loss on a unit too low, where truth minus prediction is positive. At 1 − τ the two kinds of
      error exchange their costs, so a high level rewards low forecasts. This happens if the two weights change
      places, if the subtraction or the arguments of the loss are the other way round, or if a quantile is counted
      from the largest value down.
    section: sec-pinball-loss
  one-slope:
    title: Too high and too low count the same
    explanation: >-
      A loss with the same weight on both sides is a multiple of MAE, and rewards the median. A prediction that is
      too low gets the weight τ, and one that is too high gets 1 − τ.
    section: sec-pinball-loss
  negative-penalty:
    title: Predictions that were too high lowered the loss
    explanation: >-
      Both kinds of error must add to the loss, so no term of it can be negative. A prediction that is too high
      gives a negative term if its negative residual is multiplied by a positive weight, or if the size of its error
      is multiplied by τ − 1.
    section: sec-pinball-loss
  sum-for-mean: {section: sec-pinball-loss}
  averaged-first: {section: sec-pinball-loss}
  pinball-doubled:
    title: The loss is twice too large
    explanation: >-
      Some software doubles the pinball loss so that it equals MAE at τ = 0.5. Here the two slopes add up
      to 1, and at 0.5 the loss is half of MAE.
    section: sec-pinball-loss
  tau-unchecked:
    title: An impossible level was accepted
    explanation: >-
      Unless τ lies strictly between 0 and 1, one kind of error is free or even rewarded. So 0 and 1 need an error,
      and so does anything outside them.
    section: sec-pinball-loss
  position-for-candidate: {section: sec-pinball-minimiser}
  default-quantile:
    title: The result is an interpolated quantile
    explanation: >-
      Interpolation gives a point between two neighbouring values, and is the default in `np.quantile`,
      `np.percentile` and pandas. The pinball loss is a straight line between those values, so unless that line is
      flat, one of the two does better.
    section: sec-sample-quantiles
  other-quantile-rule:
    title: The rank follows another rule for sample quantiles
    explanation: >-
      The slope of the pinball loss changes sign at the rank nτ. This result comes from the position (n − 1)τ,
      counted from 0, which can be a different value. That happens with the methods "lower" and "higher" of
      `np.quantile`, or with an index that is worked out from n − 1.
    section: sec-sample-quantiles
  rank-rounded-down:
    title: The rank is one too low
    explanation: >-
      At this value, the share of the data (or of the probability or weight) at or below it has not yet reached τ.
      The loss is still falling there, so the next value up does better. This happens if a rank is rounded down or
      to the nearest whole number, if a search stops at the last value short of τ, or if an index is one too small.
    section: sec-pinball-minimiser
  flat-minimum-missed:
    title: Only one end of a flat minimum was found
    explanation: >-
      When exactly a share τ of the values lies below the prediction, what it gains by rising equals what it
      loses. The loss then stays level until the next value.
    section: sec-pinball-minimiser
  price-for-regret:
    title: The result is the one for costs that include money that is not lost
    explanation: >-
      The cost of an error is what you lose compared with a perfect forecast. Money that would have changed hands
      either way, or that you get back, is no part of it. This result arises if a whole price stands where only the
      difference of two prices is lost, or if a payment is missing from the profit.
    section: sec-stocking
  mean-for-quantile:
    title: The result is the mean, not a quantile
    explanation: >-
      The mean is best under squared loss, and takes no notice of which error costs more. With a price per
      unit on each side, the cheapest forecast is a quantile.
    section: sec-stocking
  chances-ignored:
    title: The result is the one for equally likely demands
    explanation: >-
      Each demand counts by its probability, so one that almost never happens should hardly move the order. The
      probabilities drop out if a quantile is taken of the list of demands alone, or if the profits are averaged
      without weights.
    section: sec-pinball-minimiser
  median-for-quantile:
    title: The result is the median, not the quantile that is needed
    explanation: >-
      The median is the quantile at the level 0.5, and is best only when a unit too low and a unit too high cost the
      same. If too low costs more, the level is above 0.5 and the best forecast is higher. If too high costs more,
      it is lower.
    section: sec-stocking
  not-sorted:
    title: The result depends on the order in which the values are listed
    explanation: >-
      A rank or a running total means "this much lies at or below" only if the values rise, and any weights stay
      with their values. This fails if nothing is sorted, if the sorted copy is not the one that is used, or if the
      values are sorted without their weights.
    section: sec-pinball-minimiser
  alpha-as-coverage:
    title: The result is the score with a penalty of 2/(1 − α) a unit
    explanation: >-
      The penalty is 2/α a unit, where α is the chance of falling outside, and not the coverage 1 − α. The more an
      interval promises, the smaller α is, and the more an outcome outside it costs.
    section: sec-interval-score
  penalty-not-doubled:
    title: The result is the score with a penalty of 1/α a unit
    explanation: >-
      Each end answers for one tail, of probability α/2, so the rate is 2/α. At half that rate the score
      would reward intervals that fail to cover twice as often as they claim.
    section: sec-interval-score
  width-left-out:
    title: The result is the penalty alone, without the width
    explanation: >-
      Without a penalty for width, an interval that contains everything would be perfect. Every observation's
      score includes it, inside or not.
    section: sec-interval-score
  weights-not-shares:
    title: The result is where the running weight reaches τ itself
    explanation: >-
      The level is a share of the total weight. Unless the weights add up to 1, divide them by their total,
      or multiply τ by it.
    section: sec-pinball-minimiser
  ratios-unweighted:
    title: The result is the unweighted quantile of the ratios
    explanation: >-
      That quantile suits the loss of the ratios y/x, which is another problem. In the units of y, the same change
      of slope moves the prediction further where x is large, so those points must count for more.
    section: sec-quantile-regression
  least-squares-slope:
    title: The result is the least-squares line
    explanation: >-
      Least squares follows the mean, and gives the same line whatever the level. A quantile line has to
      minimise the pinball loss itself.
    section: sec-quantile-regression
  axes-swapped:
    title: The two axes changed places
    explanation: >-
      The level claimed goes across, and the share observed goes up. With the two swapped, forecasts that are
      too high look too low.
    section: sec-quantile-intervals
  ties-left-out:
    title: A truth equal to its forecast was not counted
    explanation: >-
      "At or below" includes equality. With counts or rounded readings such ties are common, and dropping
      them makes a forecast look too low.
    section: sec-quantile-intervals
  conformal-without-plus-one:
    title: The result is that of a plain quantile, with no place for the new case
    explanation: >-
      The guarantee comes from ranking the next case together with the n past ones, which makes n + 1 places.
      A plain quantile of the past cases can fall short of the promised level.
    section: sec-conformal
  rank-too-high:
    title: The rank is one too high
    explanation: >-
      This is safe, but larger than it needs to be. It happens if 1 is added to a rank that is already whole, if the
      probability has to exceed the level where reaching it is enough, or if a rank, which starts at 1, is used as
      an index, which starts at 0.
    section: sec-conformal
  too-few-capped:
    title: The result is the largest past value, where infinity belongs
    explanation: >-
      A new case beats all n past ones about once in n + 1 tries. If the level allows fewer failures than
      that, no past value can give the guarantee.
    section: sec-conformal
  crps-not-doubled:
    title: The result is half of the CRPS
    explanation: >-
      The pinball loss of a forecast with no spread, averaged over all levels, is half its absolute error. The
      CRPS doubles it so that the two agree.
    section: sec-crps
  crossing-left:
    title: The result is the score of quantiles that still cross
    explanation: >-
      No distribution has a higher quantile below a lower one. Putting each case's forecasts in order mends this,
      and never raises their total pinball loss. They stay crossed if nothing is sorted, or if the sorted copy is
      not the one that is scored.
    section: sec-quantile-crossing
  sorted-across-days:
    title: The result is the score of forecasts that are sorted across days
    explanation: >-
      Sorting down the columns hands one day's forecast to another day. Crossing is a fault among the
      quantiles of one case, and is mended there.
    section: sec-quantile-crossing

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: tau-flipped
        then: hand_pinball = (stall_tau * too_high + (1 - stall_tau) * too_low) / 5
        examples: [hand_pinball]
        illustration: {setting: "the loss at τ = 0.9 for a truth of 10 and a forecast of 8", wrong: 0.1 * 2, right: 0.9 * 2}
      - mistake: one-slope
        then: hand_pinball = stall_tau * (too_high + too_low) / 5
        examples: [hand_pinball]
        illustration: {setting: "the mean loss at τ = 0.9 of residuals 2 and −6", wrong: (1.8 + 5.4) / 2, right: (1.8 + 0.6) / 2}
      - mistake: negative-penalty
        then: hand_pinball = (stall_tau * too_low - (1 - stall_tau) * too_high) / 5
        examples: [hand_pinball]
        illustration: {setting: "the mean loss at τ = 0.9 of residuals 2 and −6", wrong: (1.8 - 0.6) / 2, right: (1.8 + 0.6) / 2}
      - mistake: sum-for-mean
        then: hand_pinball *= 5
        examples: [hand_pinball]
        illustration: {setting: "the mean loss at τ = 0.9 of residuals 2 and −6", wrong: 1.8 + 0.6, right: (1.8 + 0.6) / 2}
      - mistake: cost-ratio-inverted
        then: hand_order = sorted(history)[10 - order_rank]
        examples: [hand_order]
        illustration: {setting: "the order for demands 1 to 99, at $9 a unit too few and $1 a unit too many", wrong: 10, right: 90}
      - mistake: default-quantile
        then: hand_order = np.quantile(history, too_few / (too_few + too_many))
        examples: [hand_order]
        illustration: {setting: "the best constant for 1, 2, 3, 4, 100 at τ = 0.9", wrong: "np.quantile([1, 2, 3, 4, 100], 0.9)", right: 100}
      - mistake: rank-rounded-down
        then: hand_order = sorted(history)[order_rank - 2]
        examples: [hand_order]
        illustration: {setting: "the best constant for 1, 2, 3, 4, 100 at τ = 0.9", wrong: 4, right: 100}
      - mistake: sum-for-mean
        then: hand_interval_score *= 3
        examples: [hand_interval_score]
        illustration: {setting: "the mean of two interval scores, 10 and 40", wrong: 10 + 40, right: (10 + 40) / 2}
      - mistake: alpha-as-coverage
        edit: {"2 / 0.2": "2 / 0.8"}
        examples: [hand_interval_score]
        illustration: {setting: "the score of the 90% interval from 0 to 10 when the truth is 19", wrong: 10 + 2 / 0.9 * 9, right: 10 + 2 / 0.1 * 9}
      - mistake: penalty-not-doubled
        edit: {"2 / 0.2": "1 / 0.2"}
        examples: [hand_interval_score]
        illustration: {setting: "the score of the 90% interval from 0 to 10 when the truth is 19", wrong: 10 + 1 / 0.1 * 9, right: 10 + 2 / 0.1 * 9}
      - mistake: width-left-out
        edit: {"upper_end - lower_end + ": ""}
        examples: [hand_interval_score]
        illustration: {setting: "the score of the 90% interval from 0 to 10 when the truth is 19", wrong: 2 / 0.1 * 9, right: 10 + 2 / 0.1 * 9}
    right:
      - then: hand_interval_score = int(1000 * hand_interval_score + 1e-6) / 1000; hand_order = float(hand_order)
    unnamed:
      - then: hand_order = max(history) + 1
    slips:
      - then: hand_order = sorted(history)[order_rank]

  pinball:
    examples: ["pinball([10, 4, 7], [8, 9, 7], 0.9)", "pinball([1.5, -4, 2, 8], [3, 1, 2.5, -3], 0.3)"]
    wrong:
      - {mistake: tau-flipped, edit: {"truth - prediction": "prediction - truth"}}
      - {mistake: one-slope, edit: {"(tau - 1) * r": "-tau * r"}}
      - {mistake: negative-penalty, edit: {"np.maximum(tau * r, (tau - 1) * r)": "np.where(r > 0, tau * r, (1 - tau) * r)"}}
      - {mistake: negative-penalty, edit: {"(tau - 1) * r": "(1 - tau) * r"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: pinball-doubled, edit: {"return float": "return 2 * float"}}
      - {mistake: averaged-first, edit: {"r = truth - prediction": "r = np.mean(truth - prediction)"}}
      - mistake: tau-unchecked
        edit: {"not 0 < tau < 1": "False"}
        examples: ["pinball([10], [8], 90)"]
      - mistake: tau-unchecked
        edit: {"0 < tau < 1": "0 <= tau <= 1"}
        examples: ["pinball([10], [8], 1)"]
      - mistake: tau-unchecked
        edit: {"0 < tau < 1": "0 <= tau < 1"}
        examples: ["pinball([10], [12], 0)"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["pinball([1, 2, 4], np.array([[1], [2], [4]]), 0.9)"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["pinball(np.uint8([3]), np.uint8([5]), 0.9)"]
      - mistake: nan-let-through
        edit: {"np.isnan(truth).any() or np.isnan(prediction).any()": "False"}
        examples: ["pinball([1, 2], [1, np.nan], 0.9)"]
    right:
      - |
        def pinball(y_true, y_pred, tau):
            y, p = np.ravel(y_true).tolist(), np.ravel(y_pred).tolist()
            if not y or tau <= 0 or tau >= 1 or any(v != v for v in y + p):
                raise ValueError("cannot score this")
            return sum(tau * (a - b) if a > b else (1 - tau) * (b - a) for a, b in zip(y, p, strict=True)) / len(y)
      - edit: {"np.maximum(tau * r, (tau - 1) * r)": "np.abs(r) / 2 + (tau - 0.5) * r"}
    unnamed:
      - edit: {"(tau - 1) * r": "0"}
    slips:
      - edit: {"truth.size != prediction.size or ": ""}
      - edit: {"float(np.mean(np.maximum(tau * r, (tau - 1) * r)))": "round(np.mean(np.maximum(tau * r, (tau - 1) * r)), 2)"}
      - edit: {"return float": "print"}

  scan:
    examples:
      - "scan_pinball([1, 4, 9, 16, 25, 36, 49], 0.8, [16, 25, 30, 36, 4])"
      - "scan_pinball([30, 2, 7, 11, 50], 0.3, [30, 11, 7, 2])"
      - "scan_pinball([1, 2, 4], 0.5, [1, 2.9, 1.9, 4])"
      - "scan_pinball([0, 0, 10, 10, 10], 0.9, [9, 13, 20])"
    wrong:
      - {mistake: tau-flipped, edit: {"tau * r, (tau - 1) * r": "-tau * r, (1 - tau) * r"}}
      - {mistake: position-for-candidate, edit: {"grid[np.argmin(scores)]": "np.argmin(scores)"}}
      - {mistake: one-slope, edit: {"(tau - 1) * r": "-tau * r"}}
      - {mistake: default-quantile, edit: {"grid[np.argmin(scores)]": "np.quantile(y, tau)"}}
    right:
      - |
        def scan_pinball(y, tau, grid):
            best, least = None, float("inf")
            for c in grid:
                loss = sum(tau * (v - c) if v > c else (1 - tau) * (c - v) for v in y)
                if loss <= least:
                    best, least = c, loss
            return best
      - |
        def scan_pinball(y, tau, grid):
            return min(grid, key=lambda c: pinball(y, np.full(len(y), c), tau))
    unnamed:
      - edit: {"grid[np.argmin(scores)]": "scores.min()"}
      - edit: {"grid[np.argmin(scores)]": "min(grid, key=lambda c: abs(c - np.quantile(y, tau, method='inverted_cdf')))"}
    slips:
      - |
        def scan_pinball(y, tau, grid):
            return min(grid, key=lambda c: pinball(y, np.full_like(y, c), tau))

  minimisers:
    examples:
      - "pinball_minimisers([4, 100, 1, 3, 2], 0.9)"
      - "pinball_minimisers([30, 5, 12, 0, 47, 21, 8, 16], 0.25)"
      - "pinball_minimisers([9, 2, 14, 5, 27, 20, 1], 0.2)"
    wrong:
      - {mistake: default-quantile, code: "def pinball_minimisers(y, tau):\n    return (np.quantile(y, tau),) * 2"}
      - {mistake: other-quantile-rule, code: "def pinball_minimisers(y, tau):\n    return np.quantile(y, tau, method='lower'), np.quantile(y, tau, method='higher')"}
      - {mistake: percentile-given-fraction, code: "def pinball_minimisers(y, tau):\n    return (np.percentile(y, tau),) * 2"}
      - {mistake: percentile-given-fraction, code: "def pinball_minimisers(y, tau):\n    return (np.percentile(y, tau, method='inverted_cdf'),) * 2"}
      - {mistake: flat-minimum-missed, edit: {"int(np.floor(share)) + 1": "int(np.ceil(share))"}}
      - {mistake: flat-minimum-missed, edit: {"int(np.ceil(share))": "int(share) + 1"}}
      - {mistake: rank-rounded-down, edit: {np.ceil: np.floor}}
      - {mistake: rank-rounded-down, edit: {"int(np.ceil(share))": "max(round(share), 1)"}}
      - {mistake: not-sorted, edit: {np.sort: np.array}}
      - {mistake: tau-flipped, edit: {"* tau": "* (1 - tau)"}}
      - mistake: repeats-dropped
        edit: {np.sort: np.unique}
        examples: ["pinball_minimisers([2, 2, 2, 2, 5, 8, 30], 0.6)"]
      - {mistake: other-quantile-rule, code: "def pinball_minimisers(y, tau):\n    return (np.quantile(y, tau, method='lower'),) * 2"}
    right:
      - |
        def pinball_minimisers(y, tau):
            y = np.array(y)
            good = [c for c in y if np.mean(y < c) <= tau <= np.mean(y <= c)]
            return [min(good), max(good)]
      - |
        def pinball_minimisers(y, tau):
            scores = np.array([pinball(y, [c] * len(y), tau) for c in y])
            best = np.array(y)[np.isclose(scores, scores.min())]
            return np.array([best.min(), best.max()])
    slips:
      - edit: {"ranks - 1": "np.minimum(ranks, len(y) - 1)"}

  best-order:
    examples:
      - "best_order([0, 5, 10, 20, 40], [0.1, 0.2, 0.25, 0.3, 0.15], 9, 2, 0)"
      - "best_order([30, 5, 12, 8], [0.2, 0.5, 0.2, 0.1], 9, 5, 3)"
      - "best_order(np.arange(1, 100), np.arange(1, 100) / 4950, 9, 6, 2)"
      - "best_order(np.arange(99, 0, -1), np.arange(1, 100) / 4950, 12, 5, 3)"
    wrong:
      - {mistake: cost-ratio-inverted, edit: {"tau = shortage /": "tau = surplus /"}}
      - {mistake: price-for-regret, edit: {"price - cost,": "price,"}}
      - {mistake: price-for-regret, edit: {"cost - salvage": "cost"}}
      - {mistake: price-for-regret, edit: {"price - cost, cost - salvage": "price, cost"}}
      - {mistake: chances-ignored, edit: {"np.asarray(chances)[rising]": "np.full(len(demands), 1 / len(demands))"}}
      - {mistake: not-sorted, edit: {"np.argsort(demands)": "np.arange(len(demands))"}}
      - {mistake: not-sorted, edit: {"np.asarray(chances)[rising]": "chances"}}
      - {mistake: median-for-quantile, edit: {">= tau": ">= 0.5"}}
      - {mistake: rank-rounded-down, edit: {"rank - 1": "rank - 2"}}
      - {mistake: mean-for-quantile, code: "def best_order(demands, chances, price, cost, salvage):\n    return np.dot(demands, chances)"}
    right:
      - |
        def best_order(demands, chances, price, cost, salvage):
            def profit(q):
                return sum(p * (price * min(q, d) + salvage * max(q - d, 0) - cost * q) for d, p in zip(demands, chances))
            return max(range(int(max(demands)), -1, -1), key=profit)
      - |
        def best_order(demands, chances, price, cost, salvage):
            return np.quantile(demands, (price - cost) / (price - salvage), weights=chances, method="inverted_cdf")
    unnamed:
      - "def best_order(demands, chances, price, cost, salvage):\n    return demands[np.argmax(chances)]"
    slips:
      - edit: {"[rising][rank": "[rank"}

  levels:
    tolerance: 0.001
    wrong:
      - mistake: cost-ratio-inverted
        then: tau_cash = 1 - tau_cash
        examples: [tau_cash]
        illustration: &nine-to-one {setting: "the level when a unit too low costs 9 and a unit too high costs 1", wrong: 1 / 10, right: 9 / 10}
      - {mistake: cost-ratio-inverted, then: tau_wind = 1 - tau_wind, examples: [tau_wind], illustration: *nine-to-one}
      - {mistake: cost-ratio-inverted, then: tau_journey = 1 - tau_journey, examples: [tau_journey], illustration: *nine-to-one}
      - mistake: odds-for-level
        then: tau_journey = 1 - 1 / minutes
        examples: [tau_journey]
        illustration: {setting: "the level when a unit too low costs 3 and a unit too high costs 2", wrong: 1 - 2 / 3, right: 3 / 5}
      - mistake: price-for-regret
        then: tau_wind = 50 / (50 + buy)
        examples: [tau_wind]
        illustration: &loaves {setting: "the level for loaves that cost 2, sell for 5 and are worthless if unsold", wrong: 5 / 7, right: 3 / 5}
      - {mistake: price-for-regret, then: tau_wind = (50 - sell) / (50 - sell + buy), examples: [tau_wind], illustration: *loaves}
      - mistake: tails-not-halved
        then: tau_ends = (2 * tail, 1 - 2 * tail)
        examples: [tau_ends]
        illustration: {setting: "the levels of a central 80% interval", wrong: "(0.2, 0.8)", right: "(0.1, 0.9)"}
    right:
      - then: tau_ends = np.round(tau_ends, 3)
    unnamed:
      - then: tau_cash = 0.5
    slips:
      - then: tau_ends = tau_ends[::-1]
      - then: tau_cash *= 100

  weighted-quantile:
    examples:
      - "weighted_quantile([9, 1, 4], [1, 2, 5], 0.75)"
      - "weighted_quantile([3, 8, 1, 6, 2], [1, 1, 9, 2, 2], 0.7)"
      - "weighted_quantile([7, 2, 5, 4], [6, 1, 1.5, 1], 0.3)"
      - "weighted_quantile([6, 20, 4, 11], [1, 1, 1, 1], 0.8)"
      - "weighted_quantile([2, 5, 2, 2], [1, 2, 1, 1], 0.55)"
    wrong:
      - {mistake: repeats-dropped, edit: {"np.argsort(values)": "np.unique(values, return_index=True)[1]"}}
      - {mistake: not-sorted, edit: {"np.argsort(values)": "np.arange(len(values))"}}
      - {mistake: not-sorted, edit: {"np.asarray(weights)[rising]": "weights"}}
      - {mistake: rank-rounded-down, edit: {"rank - 1": "max(rank - 2, 0)"}}
      - {mistake: median-for-quantile, edit: {"tau * passed": "0.5 * passed"}}
      - mistake: weights-not-shares
        edit: {"tau * passed[-1]": "tau"}
        examples: ["weighted_quantile([5, 1, 9, 3, 8], [0.5, 0.25, 1, 0.25, 2], 0.7)"]  # not just the least value
    right:
      - |
        def weighted_quantile(values, weights, tau):
            passed = 0
            for value, weight in sorted(zip(values, weights)):
                passed += weight / sum(weights)
                if passed > tau:
                    return value
    unnamed:
      - "def weighted_quantile(values, weights, tau): return np.quantile(values, tau, method='inverted_cdf')"
    slips:
      - edit: {"np.asarray(values)[rising]": "values[rising]"}

  fit-fraction:
    examples:
      - "fit_fraction([1, 10, 2, 3, 1], [9, 20, 14, 15, 11], 0.7)"
      - "fit_fraction([8, 1, 2, 4, 1, 3], [48, 1, 5, 18, 2, 11], 0.3)"
    wrong:
      - {mistake: ratios-unweighted, edit: {"ratios, x,": "ratios, np.ones(len(x)),"}}
      - {mistake: ratios-unweighted, code: "def fit_fraction(x, y, tau):\n    return np.quantile(np.divide(y, x), tau)"}
      - {mistake: tau-flipped, edit: {"ratios, x, tau)": "ratios, x, 1 - tau)"}}
      - {mistake: least-squares-slope, code: "def fit_fraction(x, y, tau):\n    return np.dot(x, y) / np.dot(x, x)"}
    right:
      - |
        def fit_fraction(x, y, tau):
            def loss(b):
                return sum(max(tau * (v - b * u), (tau - 1) * (v - b * u)) for u, v in zip(x, y))
            return min((v / u for u, v in zip(x, y)), key=loss)
      - |
        def fit_fraction(x, y, tau):
            x, y = np.array(x), np.array(y)
            low, high = min(y / x), max(y / x)
            for _ in range(60):
                b = (low + high) / 2
                low, high = (b, high) if x @ (tau - (y < b * x)) > 0 else (low, b)
            return b
      - |
        def fit_fraction(x, y, tau):
            return np.quantile(np.divide(y, x), tau, weights=x, method="inverted_cdf")
    unnamed:
      - edit: {"ratios, x,": "ratios, np.abs(y),"}
      - edit: {"ratios, x,": "ratios, np.square(x),"}
      - "def fit_fraction(x, y, tau):\n    return np.quantile(y, tau) / np.quantile(x, tau)"
    slips:
      - edit: {"(ratios, x": "(ratios.round(2), x"}

  engel-fraction:
    tolerance: 0.001
    wrong:
      - mistake: ratios-unweighted
        then: engel_fraction = np.quantile(FOOD / INCOME, my_level(student_id), method="inverted_cdf")
        examples: [engel_fraction]
        illustration: {setting: "the slope at τ = 0.5 for the points (1, 9), (2, 14) and (10, 20)", wrong: 7, right: 2}
    right:
      - then: engel_fraction = round(float(engel_fraction), 3)
    unnamed:
      - then: engel_fraction = 0.3

  plot-calibration:
    wrong:
      - mistake: share-above
        edit: {"<=": ">"}
        examples: &points
          - "plotted_points(plot_calibration, [1, 2, 3, 4, 9], [[2, 5]] * 5, [0.25, 0.75])"
          - "plotted_points(plot_calibration, [3, 6, 1], [[1, 3, 5], [2, 4, 6], [2, 7, 8]], [0.2, 0.5, 0.7])"
      - {mistake: share-above, edit: {"<=": ">="}, examples: *points}
      - {mistake: ties-left-out, edit: {"<=": "<"}, examples: *points}
      - {mistake: axes-swapped, edit: {"taus, shares": "shares, taus"}, examples: *points}
    right:
      - |
        def plot_calibration(y_true, forecasts, taus):
            plt.figure()
            plt.plot(taus, taus)
            for j, tau in enumerate(taus):
                plt.scatter(tau, sum(y <= f for y, f in zip(y_true, forecasts[:, j])) / len(y_true))
            plt.xlabel("level")
            plt.ylabel("share")
            return plt.gca()
      - edit: {"axes.plot(taus, shares,": "axes.vlines(taus, taus, shares); axes.axhline(0.5); axes.plot([0, *taus, 1], [0, *shares, 1],"}
      - edit: {"axes.plot([0, 1], [0, 1],": "axes.fill_between(taus, taus, shares); axes.axline((0, 0), slope=1, ls=", "return axes": "return figure, axes"}
    slips:
      - edit: {"shares = ": "shares = 100 * "}
      - edit: {'xlabel="Level claimed", ': ""}
      - edit: {"[0, 1], [0, 1]": "[0, 1], [0.5, 0.5]"}

  narrow-and-worse:
    right:
      - then: intervals_a, intervals_b = np.array([*intervals_a[:4], (0, 1)]), [[y + 0.1, y + 3] for y in (y1, y2, y3, y4, y5)]
    unnamed:
      - then: intervals_a[4] = (y5 - 3, y5 - 1)
      - then: intervals_a, intervals_b = np.add(intervals_a, 100), np.add(intervals_b, 100)
    slips:
      - then: intervals_b[2] = (y3, y3 + 4)
      - then: intervals_a[4] = (y5 - 10, y5 - 8)

  conformal-rank:
    examples: ["conformal_rank(8, 0.75)", "conformal_rank(7, 0.5)", "conformal_rank(20, 0.25)"]
    wrong:
      - mistake: conformal-without-plus-one
        edit: {"(n + 1)": "n"}
        examples: ["conformal_rank(9, 0.25)"]  # tells it from rounding (n + 1) × level down
      - {mistake: rank-too-high, edit: {"int(np.ceil((n + 1) * level))": "int((n + 1) * level) + 1"}}
    right:
      - "def conformal_rank(n, level): return np.ceil(level * n + level)"

  safety-factor:
    examples:
      - "safety_factor([12, 45, 9, 80, 33, 26, 70, 19, 5], [10, 30, 10, 50, 30, 20, 40, 10, 5], 0.75)"
      - "safety_factor([8, 30, 100, 21, 13, 54], [10, 10, 50, 15, 10, 30], 0.48)"
    wrong:
      - mistake: conformal-without-plus-one
        edit: {"(n + 1)": "n"}
        examples: ["safety_factor([12, 45, 9, 26, 7], [10, 30, 10, 20, 10], 0.25)"]  # tells it from a rank one too low
      - {mistake: conformal-without-plus-one, code: "def safety_factor(y_true, y_pred, level):\n    return np.quantile(np.divide(y_true, y_pred), level)"}
      - {mistake: rank-too-high, edit: {"overruns[rank - 1] if rank <= n": "overruns[rank] if rank < n"}}
      - mistake: rank-too-high
        edit: {"int(np.ceil((n + 1) * level))": "int((n + 1) * level) + 1"}
        examples: ["safety_factor([12, 45, 9], [10, 30, 10], 0.5)"]
      - {mistake: not-sorted, edit: {np.sort: np.array}}
      - mistake: too-few-capped
        edit: {'float("inf")': "overruns[-1]"}
        examples: ["safety_factor([12, 45, 9], [10, 30, 10], 0.9)"]
    right:
      - |
        import math
        def safety_factor(y_true, y_pred, level):
            ratios = sorted(y / p for y, p in zip(y_true, y_pred)) + [math.inf]
            return next(ratio for k, ratio in enumerate(ratios, 1) if k / len(ratios) >= level)
      - edit: {"overruns[rank - 1]": "np.quantile(overruns, rank / n, method='inverted_cdf')"}
    unnamed:
      - edit: {np.divide: np.subtract}
      - edit: {"y_true, y_pred))": "y_pred, y_true))"}
      - edit: {"overruns[rank - 1]": "max(1, overruns[rank - 1])"}

  fan-score:
    examples:
      - "fan_score(np.array([5, 1]), np.array([[6, 9], [2, 4]]), np.array([0.2, 0.6]))"
      - "fan_score(np.array([3, 12]), np.array([[8, 4, 9], [7, 5, 1]]), np.array([0.1, 0.5, 0.8]))"
    wrong:
      - {mistake: crps-not-doubled, edit: {"2 * np.mean": "np.mean"}}
      - {mistake: crossing-left, edit: {"np.sort(forecasts, axis=1)": "forecasts"}}
      - {mistake: sorted-across-days, edit: {"axis=1": "axis=0"}}
      - {mistake: tau-flipped, edit: {"taus * r, (taus - 1) * r": "-taus * r, (1 - taus) * r"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: sum-for-mean, edit: {"2 * np.mean": "2 * len(taus) * np.mean"}}
    right:
      - |
        def fan_score(y_true, forecasts, taus):
            losses = [(tau - (y < q)) * (y - q) for y, row in zip(y_true, forecasts) for q, tau in zip(sorted(row), taus)]
            return 2 * sum(losses) / len(losses)
    slips:
      - edit: {"    r = y_true": "    forecasts.sort(axis=1)\n    r = y_true"}
