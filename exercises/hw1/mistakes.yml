mistakes:
  n-minus-one:
    title: The result matches a divisor of n − 1, not n
    explanation: >-
      A score is a plain average of n penalties. You get n − 1 from a count that is one short, or from the formula
      for a sample variance. There it makes up for measuring from a mean that was taken from the same data, which a
      score does not do.
    section: sec-mse
  abs-after-mean:
    title: The result is the size of the bias
    explanation: >-
      If the residuals are averaged or added with their signs, errors in opposite directions cancel. Each error has
      to lose its sign before it meets the others.
    section: sec-mae
  median-for-mean: {section: sec-mae}
  square-after-mean:
    title: The square of a mean in place of a mean of squares
    explanation: >-
      The square of a mean is not the mean of the squares. Squaring each error first is what makes one
      large error weigh more than several small ones.
    section: sec-mse
  root-inside-mean:
    title: The result is the MAE, not the RMSE
    explanation: >-
      RMSE squares each error, averages the squares, and takes one root at the very end. You get MAE if the sizes
      are averaged without squaring, or if a root comes before the mean, since the root of a single square is just
      an absolute value.
    section: sec-rmse
  missing-root:
    title: The result is a mean square, not its root
    explanation: >-
      It is in squared units. One square root, as the last step, brings it back to the units of the target.
    section: sec-rmse
  root-before-dividing:
    title: The result is the RMSE divided by √n
    explanation: >-
      The sum of squares is divided by n once, under the root, to make it a mean. If the division comes after the
      root, or if a mean is divided by n again, the score shrinks towards zero as the test set grows.
    section: sec-rmse
  rmse-as-sd:
    title: The result is the spread of the residuals, not their RMSE
    explanation: >-
      The spread, or standard deviation, measures from the mean residual, so it leaves out the bias: a model that is
      always 10 too low would score zero. RMSE measures from zero, so the two agree only when no bias is left.
    section: sec-bias
  zip-truncates:
    title: Inputs of unequal length get a score, with the extra values left out
    explanation: >-
      Unequal lengths mean that something went wrong earlier, and the caller needs to hear of it through a
      `ValueError`. The extra values go unnoticed if `zip`, a loop or a slice stops at the end of the shorter
      sequence.
    section: sec-metric-code
  skips-nan:
    title: The score leaves out the pairs that hold a NaN
    explanation: >-
      That scores a model only where it managed to predict, so one that fails on all the hard cases would look best.
      This happens if the NaNs are filtered out, or if the mean skips them, as `np.nanmean` and pandas do. Raise
      `ValueError` instead.
    section: sec-metric-code
  unweighted-batches:
    title: In at least one score, every report has the same weight
    explanation: >-
      With equal weights, a report on three forecasts counts as much as a report on three hundred. Each observation
      should count once, whichever report it came in, and that holds for all three scores.
    section: sec-pooling
  weights-over-n:
    title: The result is the weighted sum divided by n
    explanation: >-
      A weighted mean divides by the sum of the weights. Otherwise doubling every weight doubles the score, though
      no prediction has changed. A plain mean of the weighted errors divides by n too.
    section: sec-pooling
  weights-reversed:
    title: The oldest error has the most weight
    explanation: >-
      The weights change at the right rate but run the wrong way along the series: the last observation should count
      most. This happens if steps are counted from the start, if one of the two sequences is reversed, or if the
      weight doubles with age where it should halve.
    section: sec-pooling
  weights-fall-in-steps:
    title: The weights fall only once per half-life
    explanation: >-
      Neighbouring days get the same weight and then there is a sudden drop, where the weight should shrink a little
      at every step. This happens if the number of half-lives is rounded down, as by `//` or `int`, or if a loop
      halves the weight only when a whole half-life has passed.
    section: sec-pooling
  weights-decay-by-e:
    title: The weights fall by a factor of e in each half-life
    explanation: >-
      Over one half-life these weights drop to 37%, not to 50%, so old errors count too little. That is the rate of
      `exp(-age / half_life)`, or of any other way to write that power of e.
    section: sec-pooling
  shift-subtracted-from-rmse:
    title: The RMSE changes by just as much as the size of the bias does
    explanation: >-
      It is the squares of the bias and the spread that add up, to the square of the RMSE. Taking one unit off the
      size of the bias therefore takes less than one unit off RMSE.
    section: sec-bias
  upper-bound-forgotten:
    title: An RMSE that is too large for its MAE is accepted
    explanation: >-
      RMSE is never below MAE, and there is a limit to how far above it can be. Once a single residual holds
      all of the error, there is no way to make the errors more uneven.
    section: sec-mae-rmse-bounds
  forecast-sees-its-day:
    title: The forecast includes the day that it forecasts
    explanation: >-
      The window ends on the day itself, so the truth leaks into its own prediction and the errors look
      too small. A prediction may use only what was known beforehand.
    section: sec-residuals
  different-test-sets:
    title: The one-day forecast's scores match all 59 days, not the last 53
    explanation: >-
      Scores can be compared only on one test set. Otherwise some of the gap between them comes from which days were
      included. The weekly forecast starts on the eighth day, so both are scored from there.
    section: sec-rmse
  sorted-with-signs:
    title: The curve takes the errors in order of signed value, not of size
    explanation: >-
      Sorting signed residuals sends the large negative ones to the far end. An error of −9 is larger
      than an error of 6.
    section: sec-mae
  smallest-first:
    title: The curve takes the smallest errors first
    explanation: >-
      It then shows what the best predictions contribute, and starts flat where it should start steeply. `np.sort`
      and `sorted` both put the smallest first, so this happens if their order is not reversed, is reversed twice,
      or is reversed in a copy that is not used.
    section: sec-mse
  shift-reversed:
    title: The result is the RMSE after the opposite shift
    explanation: >-
      A residual is truth minus prediction. Adding a shift to every prediction therefore takes that shift off every
      residual, and off the bias. The direction flips if the shift is added to the residuals, or if a sign changes
      while the square is expanded.
    section: sec-bias

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: residual-sign
        then: hand_bias = -hand_bias
        examples: [hand_bias]
        illustration: {setting: "the bias when 10 and 12 were sold, and 7 and 13 forecast", wrong: (-3 + 1) / 2, right: (3 - 1) / 2}
      - mistake: sum-for-mean
        then: hand_bias = 5 * hand_bias
        examples: [hand_bias]
        illustration: {setting: "the bias of residuals 1, −2 and 7", wrong: 1 - 2 + 7, right: (1 - 2 + 7) / 3}
      - mistake: abs-after-mean
        then: hand_mae = abs(hand_bias)
        examples: [hand_mae]
        illustration: {setting: "the MAE of residuals 1, −2 and 7", wrong: abs(1 - 2 + 7) / 3, right: (1 + 2 + 7) / 3}
      - mistake: median-for-mean
        then: hand_mae = np.median(np.abs(day_residuals))
        examples: [hand_mae]
        illustration: {setting: "the MAE of residuals 1, −2 and 7", wrong: 2, right: (1 + 2 + 7) / 3}
      - mistake: sum-for-mean
        then: hand_mae = 5 * hand_mae
        examples: [hand_mae]
        illustration: {setting: "the MAE of residuals 1, −2 and 7", wrong: 1 + 2 + 7, right: (1 + 2 + 7) / 3}
      - mistake: sum-for-mean
        then: hand_mse = 5 * hand_mse
        examples: [hand_mse]
        illustration: {setting: "the MSE of residuals 1, −2 and 7", wrong: 1 + 4 + 49, right: (1 + 4 + 49) / 3}
      - mistake: n-minus-one
        then: hand_mse = hand_mse * 5 / 4; hand_rmse = hand_mse**0.5
        examples: [hand_mse]
        illustration: {setting: "the MSE of residuals 1, −2 and 7", wrong: (1 + 4 + 49) / 2, right: (1 + 4 + 49) / 3}
      - mistake: square-after-mean
        then: hand_mse = hand_mae**2
        examples: [hand_mse]
        illustration: {setting: "the MSE of residuals 1, −2 and 7", wrong: (10 / 3) ** 2, right: (1 + 4 + 49) / 3}
      - mistake: root-inside-mean
        then: hand_rmse = hand_mae
        examples: [hand_rmse, hand_mse]
        illustration: {setting: "the RMSE of residuals 1, −2 and 7", wrong: 10 / 3, right: 18**0.5}
      - mistake: missing-root
        then: hand_rmse = hand_mse
        examples: [hand_rmse]
        illustration: {setting: "the RMSE of residuals 1, −2 and 7", wrong: 18, right: 18**0.5}
      - mistake: root-before-dividing
        then: hand_rmse = (5 * hand_mse) ** 0.5 / 5
        examples: [hand_rmse]
        illustration: {setting: "the RMSE of residuals 1, −2 and 7", wrong: 54**0.5 / 3, right: 18**0.5}
      - mistake: rmse-as-sd
        then: hand_rmse = np.std(day_residuals)
        examples: [hand_rmse]
        illustration: {setting: "the RMSE of residuals 1, −2 and 7", wrong: "np.std([1, -2, 7])", right: 18**0.5}
    right:
      - then: hand_rmse = int(1000 * hand_mse**0.5) / 1000
      - then: |
          from fractions import Fraction
          hand_mae = Fraction(int(sum(abs(day_residuals))), 5)
          hand_mse = np.float32(hand_mse)
    slips:
      - then: hand_mse += 0.2
      - then: hand_rmse = str(hand_rmse)

  mae:
    examples: ["mae([3, 5, 9], [2, 7, 2])", "mae([1.5, -4, 2, 8], [3, 1, 2.5, -3])"]
    wrong:
      - {mistake: abs-after-mean, edit: {"np.mean(np.abs(residuals))": "np.abs(np.mean(residuals))"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: median-for-mean, edit: {np.mean: np.median}}
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["mae([1, 2, 4], np.array([[1], [2], [4]]))"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["mae(np.uint8([3]), np.uint8([5]))"]
      - mistake: zip-truncates
        edit: {"truth.size != prediction.size or ": "", "truth - prediction": "np.array([t - p for t, p in zip(truth, prediction)])"}
        examples: ["mae([1, 2, 100], [1, 3])"]
      - mistake: length-one-stretched
        edit: {"truth.size != prediction.size or ": ""}
        examples: ["mae([1, 2, 100], [4])"]
      - mistake: skips-nan
        edit: {"np.isnan(truth).any() or np.isnan(prediction).any()": "False", np.mean: np.nanmean}
        examples: ["mae([1, 2, 100], [1, 3, np.nan])"]
      - mistake: nan-let-through
        edit: {"np.isnan(truth)": "(truth == np.nan)", "np.isnan(prediction)": "(prediction == np.nan)"}
        examples: ["mae([1, 2, 100], [1, 3, np.nan])"]
    right:
      - |
        import math
        def mae(y_true, y_pred):
            y, p = np.ravel(y_true).tolist(), np.ravel(y_pred).tolist()
            if not y or any(map(math.isnan, y + p)):
                raise ValueError("cannot score this")
            total = 0
            for a, b in zip(y, p, strict=True):
                total += abs(a - b)
            return total / len(y)
      - edit: {"float(np.mean(np.abs(residuals)))": "np.mean(np.abs(residuals), keepdims=True)"}
    unnamed:
      - edit: {"float(np.mean(np.abs(residuals)))": "np.abs(residuals)"}
      - edit: {"np.abs(residuals)": "np.unique(np.abs(residuals))"}
    slips:
      - edit: {"return float(np.mean(np.abs(residuals)))": "return round(float(np.mean(np.abs(residuals))), 4)"}
      - edit: {"return float(np.mean(np.abs(residuals)))": "print('MAE:', np.mean(np.abs(residuals)))"}
      - edit: {"raise ValueError": "raise TypeError"}
      - edit: {"truth.size == 0": "truth.size <= 1"}

  mse:
    examples: ["mse([3, 5, 9], [2, 7, 2])", "mse([1.5, -4, 2, 8], [3, 1, 2.5, -3])"]
    wrong:
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: n-minus-one, edit: {"np.mean(residuals**2)": "np.sum(residuals**2) / (truth.size - 1)"}}
      - {mistake: square-after-mean, edit: {"np.mean(residuals**2)": "np.mean(residuals) ** 2"}}
      - {mistake: square-after-mean, edit: {"np.mean(residuals**2)": "np.mean(np.abs(residuals)) ** 2"}}
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["mse(np.int32([50000]), np.int32([0]))"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["mse([1, 2, 4], np.array([[1], [2], [4]]))"]
      - mistake: length-one-stretched
        edit: {"truth.size != prediction.size or ": ""}
        examples: ["mse([1, 2, 100], [4])"]
      - mistake: nan-let-through
        edit: {"np.isnan(truth).any() or np.isnan(prediction).any()": "False"}
        examples: ["mse([1, 2, 100], [1, 3, np.nan])"]
    right:
      - edit: {"float(np.mean(residuals**2))": "residuals @ residuals / len(residuals)"}
      - edit: {"float(np.mean(residuals**2))": "np.var(residuals) + residuals.mean() ** 2"}
    unnamed:
      - edit: {"float(np.mean(residuals**2))": "0.5 * np.mean(residuals**2)"}
      - edit: {" or truth.size == 0": ""}

  rmse:
    examples: ["rmse([3, 5, 9], [2, 7, 2])", "rmse([1.5, -4, 2, 8], [3, 1, 2.5, -3])"]
    wrong:
      - {mistake: root-inside-mean, edit: {"np.sqrt(np.mean(residuals**2))": "np.mean(np.sqrt(residuals**2))"}}
      - {mistake: missing-root, edit: {np.sqrt: ""}}
      - {mistake: rmse-as-sd, edit: {"np.sqrt(np.mean(residuals**2))": "np.std(residuals)"}}
      - {mistake: root-before-dividing, edit: {"np.sqrt(np.mean(residuals**2))": "np.sqrt(np.sum(residuals**2)) / truth.size"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: n-minus-one, edit: {"np.mean(residuals**2)": "np.sum(residuals**2) / (truth.size - 1)"}}
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["rmse(np.uint8([3]), np.uint8([23]))"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["rmse([1, 2, 4], np.array([[1], [2], [4]]))"]
    right:
      - edit: {"float(np.sqrt(np.mean(residuals**2)))": "np.linalg.norm(residuals) / len(residuals) ** 0.5"}

  combine:
    examples:
      - "combine([{'n': 1, 'bias': 7, 'mae': 7, 'rmse': 7}, {'n': 3, 'bias': -1, 'mae': 1, 'rmse': 1}])"
      - "combine([{'n': 9, 'bias': -2, 'mae': 3, 'rmse': 4}, {'n': 2, 'bias': 1, 'mae': 5, 'rmse': 6}])"
    wrong:
      - {mistake: mean-of-rmses, edit: {" ** 2": "", " ** 0.5": ""}}
      - {mistake: unweighted-batches, edit: {'report["n"] * ': "", "/ n": "/ len(reports)"}}
      - {mistake: unweighted-batches, edit: {'report["n"] * ': "", "/ n": "/ len(reports)", " ** 2": "", " ** 0.5": ""}}
      - {mistake: unweighted-batches, edit: {'report["n"] * report["rmse"]': 'n / len(reports) * report["rmse"]'}}
      - {mistake: missing-root, edit: {" ** 0.5": ""}}
    right:
      - |
        def combine(reports):
            column = {key: np.array([report[key] for report in reports]) for key in reports[0]}
            mean = lambda values: np.average(values, weights=column["n"])
            return dict(n=column["n"].sum(), bias=mean(column["bias"]), mae=mean(column["mae"]),
                        rmse=np.sqrt(mean(column["rmse"] ** 2)))
    unnamed:
      - edit: {'report["bias"]': 'abs(report["bias"])'}
      - edit: {'"n": n,': '"n": len(reports),'}

  recent-mae:
    examples: ["recent_mae([4, 9, 3], [12, 5, 2], 2)", "recent_mae([1, 0, 6, 2], [3, -5, 6, 9], 3)"]
    wrong:
      - {mistake: weights-over-n, edit: {"weights.sum()": "len(sizes)"}}
      - {mistake: weights-reversed, edit: {"[::-1]": ""}}
      - {mistake: weights-decay-by-e, edit: {"0.5 ** (age / half_life)": "np.exp(-age / half_life)"}}
      - {mistake: weights-fall-in-steps, edit: {"age / half_life": "age // half_life"}}
      - {mistake: sum-for-mean, edit: {" / weights.sum()": ""}}
    right:
      - |
        def recent_mae(y_true, y_pred, half_life):
            weights = [2 ** (day / half_life) for day in range(len(y_true))]
            return np.average([abs(y - p) for y, p in zip(y_true, y_pred)], weights=weights)
    unnamed:
      - edit: {"age / half_life": "age * half_life"}

  shift:
    examples: ["rmse_after_shift(5, 3, 2)", "rmse_after_shift(7, -2, -1.5)"]
    wrong:
      - {mistake: shift-reversed, edit: {"bias - shift": "bias + shift"}}
      - {mistake: missing-root, edit: {" ** 0.5": ""}}
      - {mistake: rmse-as-sd, edit: {" + (bias - shift) ** 2": ""}}
      - mistake: shift-subtracted-from-rmse
        code: |
          def rmse_after_shift(old_rmse, bias, shift):
              return old_rmse - abs(bias) + abs(bias - shift)
        examples: ["rmse_after_shift(5, 3, -1)"]
    right:
      - |
        def rmse_after_shift(old_rmse, bias, shift):
            return np.sqrt(old_rmse**2 - 2 * bias * shift + shift**2)
    unnamed:
      - edit: {"old_rmse**2 - bias**2": "old_rmse**2"}

  disagree:
    right:
      - then: residuals_a = np.array(residuals_a[::-1]); residuals_b = tuple(map(float, residuals_b))
    slips:
      - then: residuals_a = [0, 0, 0, 0, 0, 6 * target]
      - then: residuals_b = [round(target * 1.18)] * 6
    unnamed:
      - then: residuals_a, residuals_b = residuals_b, residuals_a
      - "residuals_a = [1, 1, 1, 1, 1, 2]; residuals_b = [3] * 6"

  residuals-with:
    wrong:
      - mistake: upper-bound-forgotten
        edit: {" <= n**0.5 * target_mae": ""}
        examples: ["len(residuals_with(1, 5, 3))", "len(residuals_with(2, 3, 2))", "len(residuals_with(2, 1, 2))"]
    right:
      - |
        def residuals_with(target_mae, target_rmse, n):
            if target_rmse < target_mae or target_rmse**2 > n * target_mae**2:
                raise ValueError("impossible")
            low, high = target_mae, n * target_mae
            for _ in range(80):
                big = (low + high) / 2
                r = np.r_[-big, np.full(n - 1, (n * target_mae - big) / (n - 1))]
                low, high = (big, high) if np.mean(r**2) < target_rmse**2 else (low, big)
            return r
    unnamed:
      - |
        def residuals_with(target_mae, target_rmse, n):
            raise ValueError("impossible")
      - edit: {"* (n - 1)\n": "* n\n"}

  window-residuals:
    examples: ["window_residuals([10, 14, 20, 11], 2)", "window_residuals([3, 9, 6, 1, 8], 3)"]
    wrong:
      - {mistake: residual-sign, edit: {"highs[window:] - forecasts": "forecasts - highs[window:]"}}
      - {mistake: forecast-sees-its-day, edit: {"[:-1]": "[1:]"}}
      - {mistake: forecast-sees-its-day, edit: {"[:-1]": "", "highs[window:]": "highs[window - 1 :]"}}
    right:
      - |
        def window_residuals(highs, window):
            return [highs[day] - np.mean(highs[day - window : day]) for day in range(window, len(highs))]
    unnamed:
      - edit: {"highs[window:] - forecasts": "np.abs(highs[window:] - forecasts)"}

  seattle-scores:
    tolerance: 0.001
    wrong:
      - mistake: different-test-sets
        edit: {"[6:]": ""}
        examples: [yesterday_scores]
        illustration: {setting: "the MAE of errors 9, 1 and 2, when the rival forecast starts on the second day", wrong: (9 + 1 + 2) / 3, right: (1 + 2) / 2}
    right:
      - then: week_scores = [round(float(score), 3) for score in week_scores]
    slips:
      - then: week_scores = week_scores[::-1]

  plot-shares:
    wrong:
      - mistake: smallest-first
        edit: {"[::-1]": ""}
        examples: &first-curve ["drawn(plot_shares, np.array([1, -6, 3, 0])).curves[0][-4:]"]
      - mistake: sorted-with-signs
        edit: {"np.sort(np.abs(np.asarray(residuals, dtype=float)))": "np.abs(np.sort(residuals))"}
        examples: *first-curve
    right:
      - |
        def plot_shares(residuals):
            sizes = [0] + sorted(map(abs, residuals), reverse=True)
            for power in (2, 1):
                piled = np.cumsum(np.power(sizes, power))
                plt.plot(np.linspace(0, 100, len(sizes)), 100 * piled / piled[-1], "o-", label=f"power {power}")
            plt.plot([0, 100], [0, 100], ":")
            plt.xlabel("largest errors, %")
            plt.ylabel("share, %")
            plt.legend()
            return plt.gca()
      - edit: {"return axes": "return figure", ', label="absolute error"': "", "axes.legend()": "axes.legend(['MAE', 'MSE'])"}
      - edit: {"return axes": "plt.show(); return plt.gca()"}
      - edit: {"return axes": "axes.axhline(50); axes.axvline(10); return plt"}
    slips:
      - edit: {', ylabel="Share of the total (%)"': ""}
      - edit: {"axes.legend()": "axes.legend(['squared', 'absolute'])"}
      - edit: {"100 * ": ""}
      - edit: {"axes.legend()": "pass"}
      - edit: {'label="absolute error"': 'label="MSE"', 'label="squared error"': 'label="MAE"'}
      - edit: {"return axes": "plt.show()"}
