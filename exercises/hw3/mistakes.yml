mistakes:
  abs-after-median:
    title: The result is the size of the median residual
    explanation: >-
      The median of signed residuals says whether a model leans high or low, and is near zero for large
      errors that fall evenly on both sides. Take the absolute value of each residual first.
    section: sec-median-absolute-error
  mean-for-median: {section: sec-median-absolute-error}
  unsorted-median: {section: sec-median-absolute-error}
  one-of-the-middle-two:
    title: The result matches just one of the two middle values
    explanation: >-
      An even number of values has two in the middle. By the convention used here, the median is halfway
      between them.
    section: sec-median-absolute-error
  spread-for-error:
    title: The result is the spread of the residuals about their own median
    explanation: >-
      This is their median absolute deviation, by which a model that is always 10 too low would score zero. An error
      is measured from zero.
    section: sec-median-absolute-error
  gradient-sign: {section: sec-outlier-pull}
  factor-two-lost:
    title: The slope is half of the right one
    explanation: >-
      The derivative of a square is twice the thing squared. The 2 disappears only for a loss that is
      defined as half the square, and MSE is not.
    section: sec-outlier-pull
  median-immovable:
    title: The result matches a median that has not moved
    explanation: >-
      A bad value changes which observations stand in the middle, so even a median moves. What it cannot do is
      follow the bad value all the way. Write out the changed sample in order, and find its middle again.
    section: sec-sensitivity-curve
  effect-reversed:
    title: The effects have the wrong sign
    explanation: >-
      The effect of a value is the estimate with it minus the estimate without it. A high value then has a
      positive effect on the mean.
    section: sec-sensitivity-curve
  effect-rescaled:
    title: The effects are n times the right ones
    explanation: >-
      The effect asked for is the plain change in the estimate. The chapter's sensitivity curve multiplies such a
      change by the number of values, so that samples of different sizes can be compared, but no such factor belongs
      here.
    section: sec-sensitivity-curve
  every-copy-deleted:
    title: A repeated value gets the effect of leaving out all its copies
    explanation: >-
      The effect of one observation is found by removing one position. All the copies go if the sample is filtered
      by value, as with `!=`, or if every position that holds the value is deleted.
    section: sec-sensitivity-curve
  means-of-unequal-counts:
    title: The result counts B's ordinary errors as if they filled the whole test set
    explanation: >-
      Each error adds its loss divided by the size of the whole test set. B's ordinary errors are fewer than that,
      so a mean over them alone, or that mean times the full count, gives them too much weight. Totals avoid this.
    section: sec-outlier-ranking
  pairs-one-way:
    title: The result leaves out the pairs that run from right to left
    explanation: >-
      The points may come in any order, and two points have the same slope whichever is listed first. Skip
      a pair only when its two x are equal.
    section: sec-leverage
  half-is-survived:
    title: Exactly half is already too many
    explanation: >-
      With half of the values corrupted, one of the two in the middle can be a corrupt one, and it takes
      their mean with it. The median survives only strictly fewer than half.
    section: sec-breakdown-point
  breaks-too-early:
    title: The limits are infinite when just under half of the values are replaced
    explanation: >-
      With an odd number of values, half rounded down is still a minority. The middle place is then still
      held within the range of the original values.
    section: sec-breakdown-point
  added-not-replaced:
    title: The limits match adding or removing values, not replacing them
    explanation: >-
      Replacing a value does two things: it brings in a bad one and takes away a good one. Adding or removing does
      only one of them, and so moves the middle only half as many places.
    section: sec-breakdown-point
  wrong-values-replaced:
    title: The result matches replacing the first values in the list, whatever their size
    explanation: >-
      The damage depends on which values go. Huge values raise an estimate most when they take the place of the
      smallest ones, wherever those stand in the list. The first values go instead if the sample is not sorted, or
      if a sorted copy is made and the original is then used.
    section: sec-breakdown-point
  position-for-candidate: {section: sec-median-absolute-error}
  median-minimises-medae:
    title: The result is the median, which is best for MAE
    explanation: >-
      MAE and MedAE reward different predictions, because MedAE does not care how large nearly half of the errors
      are. You get the median by taking it directly, by scoring with the mean of the absolute errors, or by dropping
      the sign only after the median of the residuals.
    section: sec-median-absolute-error
  half-not-majority:
    title: The result is the centre of an interval that holds one value too few
    explanation: >-
      For the middle error to be small, the middle one itself and all those before it must be small. With an odd
      number of values, that is more than half of them. The interval is one short if half is rounded down, or if its
      last position is off by one.
    section: sec-median-absolute-error
  one-blunder-only:
    title: The result is right for one large error only
    explanation: >-
      Each large error adds its own loss to the total. The more of them there are, the smaller each needs
      to be to use up a model's lead.
    section: sec-outlier-ranking
  blunder-left-squared:
    title: The size for RMSE is the square of the right one
    explanation: >-
      Equating two squared-error scores gives the square of the unknown error. Take the root to return to
      the units of the target.
    section: sec-outlier-ranking
  no-leverage:
    title: The point has too little leverage for this task
    explanation: >-
      With an x this near the others, a point cannot both turn the line to your target slope and stay close to it.
      If it is high or low enough to turn the line, it is left with a large residual. A point's effect on the slope
      grows with its distance from the others along x.
    section: sec-leverage
  neighbours-only:
    title: The result is the median slope between neighbouring points only
    explanation: >-
      Neighbours, whether in the list or along x, make only n − 1 of the pairs. Every point should be paired with
      every other, and the median over all those pairs is much steadier.
    section: sec-leverage
  vertical-pairs-kept:
    title: The result counts pairs that have the same x
    explanation: >-
      Two points with one x have no slope. If such a pair enters the list as infinite, as a huge number or as zero,
      it shifts the median. It has to be left out altogether.
    section: sec-leverage
  error-in-target:
    title: The second slope matches a bad value in y, not in x
    explanation: >-
      A wrong target leaves a point where it was along the x axis, while a wrong feature moves it along that
      axis and can give it leverage. The two do different damage to a fit.
    section: sec-leverage
  mae-called-robust:
    title: MAE does not resist wild values
    explanation: >-
      The constant that minimises MAE is robust, but the score is a mean of the absolute errors. One corrupt
      target can make it as large as you like.
    section: sec-robust-score
  real-misses-ignored:
    title: The chosen score ignores large errors that are real
    explanation: >-
      A score that overlooks large errors is right only when they are not real or cost nothing more. If
      someone pays for them, the score has to count them at their price.
    section: sec-outlier-cost

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: abs-after-median
        then: hand_medae = abs(np.median(journey_residuals))
        examples: [hand_medae]
        illustration: {setting: "the MedAE of residuals −5, 1 and 9", wrong: 1, right: 5}
      - mistake: mean-for-median
        then: hand_medae = np.mean(np.abs(journey_residuals))
        examples: [hand_medae]
        illustration: {setting: "the MedAE of residuals −5, 1 and 30", wrong: 36 / 3, right: 5}
      - mistake: unsorted-median
        then: hand_medae = np.mean(np.abs(journey_residuals[2:4]))
        examples: [hand_medae]
        illustration: {setting: "the MedAE of residuals −5, 30 and 1", wrong: 30, right: 5}
      - mistake: gradient-sign
        then: hand_mse_slope = -hand_mse_slope
        examples: [hand_mse_slope]
        illustration: {setting: "the slope of the MSE when the residuals are 1 and 4", wrong: 5, right: -5}
      - mistake: gradient-sign
        then: hand_mae_slope = -hand_mae_slope
        examples: [hand_mae_slope]
        illustration: {setting: "the slope of the MAE when the residuals are 1 and 4", wrong: 1, right: -1}
      - mistake: factor-two-lost
        then: hand_mse_slope /= 2
        examples: [hand_mse_slope]
        illustration: {setting: "the slope of the MSE when the residuals are 1 and 4", wrong: -2.5, right: -5}
      - mistake: slope-of-total
        then: hand_mse_slope *= 6
        examples: [hand_mse_slope]
        illustration: {setting: "the slope of the MSE when the residuals are 1 and 4", wrong: -10, right: -5}
      - mistake: slope-of-total
        then: hand_mae_slope *= 6
        examples: [hand_mae_slope]
        illustration: {setting: "the slope of the MAE when the residuals are 1 and 4", wrong: -2, right: -1}
      - mistake: median-immovable
        then: hand_top_median = np.median(journey_times)
        examples: [hand_top_median]
        illustration: {setting: "the median once 1000 has joined 2 and 6", wrong: 4, right: 6}
    right:
      - then: hand_mse_slope = round(hand_mse_slope, 3); hand_mae_slope = round(hand_mae_slope, 3)
      - then: hand_mse_slope = int(1000 * hand_mse_slope) / 1000; hand_top_median = float(hand_top_median)
    unnamed:
      - then: hand_top_median = np.inf
      - then: hand_mae_slope = 0
    slips:
      - then: hand_mae_slope = round(hand_mae_slope, 2)

  medae:
    examples: ["median_absolute_error([3, 5, 40, 9], [2, 11, 2, 12])", "median_absolute_error([1.5, -4, 2, 8, 0], [3, 1, 22, -3, 0.5])"]
    wrong:
      - {mistake: abs-after-median, edit: {"np.median(np.abs(residuals))": "np.abs(np.median(residuals))"}}
      - {mistake: mean-for-median, edit: {np.median: np.mean}}
      - {mistake: spread-for-error, edit: {"np.abs(residuals)": "np.abs(residuals - np.median(residuals))"}}
      - {mistake: one-of-the-middle-two, edit: {"np.median(np.abs(residuals))": "np.sort(np.abs(residuals))[truth.size // 2]"}}
      - {mistake: one-of-the-middle-two, edit: {"np.median(np.abs(residuals))": "np.sort(np.abs(residuals))[(truth.size - 1) // 2]"}}
      - {mistake: unsorted-median, edit: {"np.median(np.abs(residuals))": "np.abs(residuals)[[(truth.size - 1) // 2, truth.size // 2]].mean()"}}
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["median_absolute_error([1, 5, 20], np.array([[1], [5], [20]]))"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["median_absolute_error(np.uint8([3]), np.uint8([5]))"]
      - mistake: length-one-stretched
        edit: {"truth.size != prediction.size or ": ""}
        examples: ["median_absolute_error([1, 2, 100], [4])"]
      - mistake: nan-let-through
        edit: {"np.isnan(truth).any() or np.isnan(prediction).any()": "False"}
        examples: ["median_absolute_error([1, 2, 100], [1, 3, np.nan])"]
      - mistake: nan-let-through
        edit: {"np.isnan(truth).any() or np.isnan(prediction).any()": "False", np.median: np.nanmedian}
        examples: ["median_absolute_error([1, 2, 100], [1, 3, np.nan])"]
    right:
      - |
        import statistics
        def median_absolute_error(y_true, y_pred):
            pairs = zip(np.ravel(y_true).tolist(), np.ravel(y_pred).tolist(), strict=True)
            sizes = [abs(y - p) for y, p in pairs]
            if any(size != size for size in sizes):
                raise ValueError("NaN")
            return statistics.median(sizes)
    unnamed:
      - edit: {"np.median(np.abs(residuals))": "np.sqrt(np.median(residuals**2))"}
      - edit: {"np.median(np.abs(residuals))": "abs(np.median(truth) - np.median(prediction))"}
      - edit: {"np.abs(residuals)": "np.unique(np.abs(residuals))"}
    slips:
      - "def median_absolute_error(y_true, y_pred): return np.median(np.abs(np.array(y_true) - np.array(y_pred)))"
      - edit: {"float(np.median(np.abs(residuals)))": "round(np.median(np.abs(residuals)), 2)"}

  deletion-effects:
    examples: ["deletion_effects(np.mean, [1, 4, 13])", "deletion_effects(np.median, [9, 2, 30, 5])"]
    wrong:
      - {mistake: effect-reversed, edit: {"return np.array": "return -np.array"}}
      - {mistake: effect-rescaled, edit: {"return np.array": "return len(y) * np.array"}}
      - mistake: integer-buffer
        edit: {", dtype=float": "", "range(len(y))])": "range(len(y))]).astype(y.dtype)"}
      - mistake: every-copy-deleted
        edit: {"np.delete(y, i)": "y[y != y[i]]"}
        examples: ["deletion_effects(np.mean, [2, 2, 11])"]
    right:
      - |
        def deletion_effects(estimator, y):
            effects = []
            for value in y:
                rest = list(y)
                rest.remove(value)
                effects.append(estimator(y) - estimator(rest))
            return effects
    unnamed:
      - edit: {"return np.array": "return np.abs"}
      - edit: {"estimator(np.delete(y, i))": "np.mean(np.delete(y, i))"}
    slips:
      - edit: {"np.delete(y, i)": "y[y != y[i]]"}
      - edit: {"range(len(y))": "range(len(y) - 1)"}
      - "def deletion_effects(estimator, y): return [estimator(y) - estimator(y[:i] + y[i + 1 :]) for i in range(len(y))]"

  median-range:
    examples: ["median_range([9, 1, 30, 4, 16], 1)", "median_range([7, 0, 50, 2, 20, 11], 1)"]
    wrong:
      - mistake: half-is-survived
        code: |
          def median_range(y, m):
              ordered, n = np.sort(y), len(y)
              if 2 * m > n:
                  return -np.inf, np.inf
              middle = np.array([(n - 1) // 2, n // 2])
              return ordered[middle - m].mean(), ordered[middle + m].mean()
        examples: ["median_range([1, 2, 4, 8], 2)", "median_range([1, 2, 4, 8], 3)"]
      - mistake: breaks-too-early
        edit: {"2 * m >= n": "m >= n // 2"}
        examples: ["median_range([1, 2, 4, 8, 16], 2)"]
      - {mistake: median-immovable, edit: {"middle - m": middle, "middle + m": middle}}
      - {mistake: one-of-the-middle-two, edit: {"(n - 1) // 2, n // 2": "n // 2"}}
      - {mistake: one-of-the-middle-two, edit: {"(n - 1) // 2, n // 2": "(n - 1) // 2"}}
      - mistake: added-not-replaced
        code: |
          def median_range(y, m):
              return np.median([*y] + [-np.inf] * m), np.median([*y] + [np.inf] * m)
      - mistake: wrong-values-replaced
        code: |
          def median_range(y, m):
              return np.median([-np.inf] * m + [*y][m:]), np.median([np.inf] * m + [*y][m:])
    right:
      - |
        def median_range(y, m):
            ordered = sorted(y)
            low = [-float("inf")] * m + ordered[: len(y) - m]
            high = ordered[m:] + [float("inf")] * m
            return np.array([np.median(low), np.median(high)])
    unnamed:
      - edit: {"ordered[middle - m].mean(), ordered[middle + m].mean()": "ordered[0], ordered[-1]"}
      - "def median_range(y, m): return -np.inf, np.inf"
    slips:
      - edit: {"2 * m >= n": "2 * m > n"}
      - edit: {"ordered[middle - m].mean(), ordered[middle + m].mean()": "ordered[middle + m].mean(), ordered[middle - m].mean()"}
      - edit: {"-np.inf, np.inf": "-1e18, 1e18"}

  scan-medae:
    examples:
      - "scan_medae([1, 2, 4, 9, 30], [9, 4, 2.5, 1])"
      - "scan_medae(np.array([10, -20, 6, 0, 7]), np.array([8, 0.5, 6, 12]))"
      - "scan_medae([5, 40, 9], [18, 9, 4, 6.5])"
    wrong:
      - {mistake: position-for-candidate, edit: {"candidates[np.argmin(scores)]": "np.argmin(scores)"}}
      - {mistake: median-minimises-medae, edit: {np.median: np.mean}}
    right:
      - |
        def scan_medae(y, candidates):
            return min(reversed(candidates), key=lambda c: sorted(abs(v - c) for v in y)[len(y) // 2])
    unnamed:
      - edit: {np.argmin: np.argmax}
    slips:
      - edit: {"candidates[np.argmin(scores)]": "candidates[np.argmin(np.minimum(scores, 1000))]"}
      - edit: {"return candidates[np.argmin(scores)]": "print(candidates[np.argmin(scores)])"}

  medae-constant:
    examples: ["medae_constant([1, 2, 5, 11, 30])", "medae_constant([40, 0, 21, 9, 28, 25.5, 27])"]
    wrong:
      - {mistake: median-minimises-medae, code: "def medae_constant(y): return np.median(y)"}
      - {mistake: half-not-majority, edit: {"// 2 + 1": "// 2"}}
    right:
      - |
        def medae_constant(y):
            midpoints = [(a + b) / 2 for a in y for b in y if a <= b]
            return min(midpoints, key=lambda c: sorted(abs(v - c) for v in y)[len(y) // 2])
    unnamed:
      - edit: {"(starts[best] + ends[best]) / 2": "ordered[best : best + count].mean()"}
      - edit: {"np.argmin(ends - starts)": "0"}

  tipping-sizes:
    examples: ["tipping_sizes([4, -6, 5, -3], [1, -2])", "tipping_sizes([-7, 2, 8, 3, -5], [0.5, -3])"]
    wrong:
      - {mistake: one-blunder-only, edit: {"len(a) - len(b)": "1"}}
      - {mistake: blunder-left-squared, edit: {np.sqrt: ""}}
      - {mistake: means-of-unequal-counts, edit: {np.sum: "len(a) * np.mean"}}
    right:
      - |
        def tipping_sizes(residuals_a, ordinary_b):
            n, k = len(residuals_a), len(residuals_a) - len(ordinary_b)
            mean = lambda r, power: sum(abs(v) ** power for v in r) / n
            return [(n / k * (mean(residuals_a, p) - mean(ordinary_b, p))) ** (1 / p) for p in (1, 2)]
    unnamed:
      - edit: {np.abs: ""}
    slips:
      - edit: {"return on_mae, on_rmse": "return on_rmse, on_mae"}

  rogue:
    wrong:
      - mistake: no-leverage
        code: rogue_x, rogue_y = 6, -500
        examples: ["-3 <= rogue_x <= 10"]
        illustration:
          setting: the slope through (0, 0), (1, 0), (2, 0) and a point of height 10, at x = 1 (no leverage) and at x = 5
          wrong: 0
          right: np.polyfit([0, 1, 2, 5], [0, 0, 0, 10], 1)[0]
    right:
      - then: rogue_x, rogue_y = -120.5, np.int64(8 - 124 * my_slope(student_id))
    slips:
      - then: rogue_x, rogue_y = 4000, 4000 * my_slope(student_id)
      - then: rogue_y -= 15
    unnamed:
      - rogue_x, rogue_y = 500, 0
      - rogue_x, rogue_y = 12, -100

  pair-slope:
    examples: ["pair_slope([1, 2, 4, 9], [3, 8, 5, 40])", "pair_slope([6, 0, 3, 10, 1], [2, 7, -4, 13, 9])"]
    wrong:
      - {mistake: mean-for-median, edit: {np.median: np.mean}}
      - {mistake: neighbours-only, edit: {"np.triu_indices(len(x), 1)": "np.arange(len(x) - 1), np.arange(1, len(x))"}}
      - {mistake: neighbours-only, edit: {"np.triu_indices(len(x), 1)": "np.argsort(x)[:-1], np.argsort(x)[1:]"}}
      - {mistake: pairs-one-way, edit: {"run != 0": "run > 0"}}
      - mistake: vertical-pairs-kept
        edit: {"[usable]": ""}
        examples: ["pair_slope([1, 1, 3], [2, 6, 12])", "pair_slope([1, 1, 3, 6], [2, 6, 12, 8])"]
      - mistake: vertical-pairs-kept
        edit: {"rise[usable] / run[usable]": "np.where(usable, rise / run, 0)"}
        examples: ["pair_slope([1, 1, 3], [2, 6, 12])", "pair_slope([1, 1, 3, 6], [2, 6, 12, 8])"]
    right:
      - |
        def pair_slope(x, y):
            points = list(zip(x, y))
            return np.median([(d - b) / (c - a) for a, b in points for c, d in points if a != c])
    unnamed:
      - edit: {"rise[usable] / run[usable]": "np.unique(rise[usable] / run[usable])"}
      - edit: {"run != 0": "(run != 0) & (rise != 0)"}

  engel-slopes:
    tolerance: 0.001
    wrong:
      - mistake: error-in-target
        then: squares_slopes[1] = np.polyfit(true_income, np.append(100 * food[0], food[1:]), 1)[0]
        examples: [squares_slopes]
        illustration:
          setting: the slope through (1, 1), (2, 2) and (3, 3) when the last x is typed as 30
          wrong: np.polyfit([1, 2, 3], [1, 2, 30], 1)[0]
          right: np.polyfit([1, 2, 30], [1, 2, 3], 1)[0]
    right:
      - then: voted_slopes = tuple(round(float(slope), 3) for slope in voted_slopes)
    slips:
      - then: squares_slopes = squares_slopes[::-1]
    unnamed:
      - then: squares_slopes = [np.polyfit(INCOME, FOOD, 1)[0], 0.1]

  plot-damage:
    wrong:
      - mistake: wrong-values-replaced
        edit: {np.sort: ""}
        examples: ["sorted(curve[:, 1].tolist() for curve in drawn(plot_damage, np.array([9.0, 1, 2]), 30).curves[:2])"]
    right:
      - |
        def plot_damage(y, junk):
            n = len(y)
            for estimator in (np.median, np.mean):
                values = [estimator(sorted(y)[m:] + [junk] * m) for m in range(n + 1)]
                plt.step(np.linspace(0, 100, n + 1), values, label=estimator.__name__)
            plt.axvline(50)
            plt.xlabel("junk, %")
            plt.ylabel("estimate")
            plt.legend()
            return plt.gca()
    slips:
      - edit: {"100 * ": ""}
      - edit: {"junk, ordered)": "np.maximum(junk, ordered), ordered)"}
      - edit: {"100 * counts / len(ordered)": counts}
      - edit: {"len(ordered) + 1": "len(ordered)"}
      - edit: {"axes.legend()": "pass"}
      - edit: {'label="mean"': 'label="Median"', 'label="median"': 'label="Mean"'}

  choose:
    wrong:
      - mistake: mae-called-robust
        edit: {'"MedAE"': '"MAE"'}
        examples: &choices ["(score_for_trader, score_for_buoys, score_for_cable, score_for_crane)"]
        illustration: {setting: "nine errors of 1 and one fault of 5,001, scored by MAE and by a score that resists faults", wrong: 5010 / 10, right: 1}
      - mistake: real-misses-ignored
        edit: {'"MAE"': '"MedAE"'}
        examples: *choices
        illustration: {setting: "the cost of errors of 1, 1 and 100 at 1 a unit, if judged by the middle one", wrong: 3, right: 102}
      - mistake: real-misses-ignored
        edit: {'"RMSE"': '"MedAE"'}
        examples: *choices
        illustration: {setting: "the total squared error of 1, 1 and 10, if judged by the middle one", wrong: 3, right: 102}
    right:
      - edit: {'"MAE"': '" mae"', '"max"': '"Max"', '"RMSE"': '"MSE"'}
    unnamed:
      - score_for_trader = score_for_buoys = score_for_cable = score_for_crane = "RMSE"
