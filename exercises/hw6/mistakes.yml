mistakes:
  divided-by-prediction:
    title: The errors come out as shares of the predictions
    explanation: >-
      A percentage error is a share of the truth. With the prediction as the divisor, a model can shrink its own
      errors by predicting more. This happens if the formula divides by the prediction, or if truth and prediction
      change places, as arguments or in a ratio.
    section: sec-mape-definition
  fraction-for-percent:
    title: A fraction where a percentage belongs
    explanation: >-
      This course gives percentages on the scale where 100 means 100%. Some libraries return the fraction,
      and a reader who takes 0.3 for 0.3% is out by a factor of a hundred.
    section: sec-mape-definition
  signed-percentages:
    title: Errors in opposite directions cancelled
    explanation: >-
      In this result a forecast that is too high makes up for one that is too low. That measures bias, not accuracy.
      It happens if no absolute value is taken, if it is taken only after adding up, or if the total forecast is
      compared with the true total. Each error needs its own absolute value.
    section: sec-mape-definition
  sum-for-mean: {section: sec-mape-definition}
  signed-divisor:
    title: A negative value gives the wrong divisor
    explanation: >-
      Each term of the divisor needs an absolute value of its own. Otherwise a negative one cancels part of
      the others, or turns an error into a reward.
    section: sec-mape-definition
  epsilon-hides-zero:
    title: A target of zero gives a huge score, not an error
    explanation: >-
      The score is undefined here, and the caller needs to be told. A huge number comes back if a tiny epsilon is
      added to the divisor or stands in for zero, or if infinity is replaced by a finite value. That number depends
      on the stand-in and says nothing about the forecast.
    section: sec-mape-zero
  zeros-dropped:
    title: The result is the MAPE of only the targets that are not zero
    explanation: >-
      The forecast then goes unscored wherever nothing happened, however wrong it was. That is a different score on
      a different test set, so raise an error instead. This happens if the zero targets are filtered out or skipped,
      or if the ratios that are not finite are left out of the mean.
    section: sec-mape-zero
  zero-not-refused:
    title: A zero divisor gives infinity or NaN, not an error
    explanation: >-
      The score is undefined here, so raise an error that names the cause. numpy will not do it for you: it only
      warns when it divides by zero. This happens if there is no check, if the check misses this case, or if it
      returns a value instead of raising.
    section: sec-mape-zero
  small-taken-for-zero:
    title: A small value that is not zero was refused
    explanation: >-
      A percentage does not depend on the units, so neither should its test for zero. Otherwise the same data can
      pass in grams and fail in tonnes. This happens if the test has a tolerance, such as a small limit or the one
      inside `np.isclose`, or if the values are rounded or made integers first.
    section: sec-mape-zero
  ratio-of-totals:
    title: The result is a ratio of totals, not a mean of ratios
    explanation: >-
      A ratio of totals gives large targets more weight, as WAPE does. MAPE and SMAPE make a percentage for each
      point first, and then average. This happens if the total or mean error is divided by a total or mean size, or
      if every error is divided by the same mean size.
    section: sec-wape-definition
  mean-of-ratios:
    title: The result is the MAPE, not the WAPE
    explanation: >-
      Dividing point by point gives MAPE, with all its trouble near zero. WAPE adds up the errors, adds up
      the targets, and divides once.
    section: sec-wape-definition
  any-zero-refused:
    title: A harmless zero was refused
    explanation: >-
      One zero target is fatal for MAPE, but this score's divisor has other terms in it. It is undefined
      only when the whole divisor is zero.
    section: sec-wape-definition
  smape-half-scale:
    title: The result fits a SMAPE that runs to 100, not 200
    explanation: >-
      This course's SMAPE divides each error by the mean of the two sizes, and so runs to 200. A SMAPE of half that
      size comes from 100 times the error over their sum, which some software uses, or from any other lost factor of
      2.
    section: sec-smape-definition
  smape-zero-for-undefined:
    title: A pair of zeros counts as a perfect forecast
    explanation: >-
      When truth and prediction are both zero, SMAPE has no value. Counting it as 0 rewards forecasting nothing, so
      this course raises an error instead. It counts as 0 if that term is set to 0, if an epsilon is added to the
      divisor, or if the term is skipped in the sum but still counted in n.
    section: sec-intermittent-demand
  smape-band-even:
    title: The band reaches equally far in both directions
    explanation: >-
      The prediction is part of SMAPE's divisor, so an error upwards costs less than the same error downwards.
      The score is symmetric in ratios, not in differences.
    section: sec-smape-definition
  scaled-on-test:
    title: The scale matches the changes in the test data
    explanation: >-
      The scale comes from the training series, so that it is fixed before any forecast is judged. A test
      set may also be too short to give a steady scale, or any at all.
    section: sec-mase-definition
  repeated-differences:
    title: The scale matches differences of differences, not a seasonal lag
    explanation: >-
      A seasonal naive forecast compares each value with the one a whole season earlier. Taking the differences of
      neighbours `season` times over gives something else. This happens if `season` is the second argument of
      `np.diff`, which says how many times to take differences and not how far apart, or if a loop repeats them.
    section: sec-mase-definition
  season-ignored:
    title: The result is the one for a season of 1
    explanation: >-
      The scale here compares neighbouring values. In a seasonal series those can differ a lot, which makes the
      baseline too easy and flatters the forecast. This happens if the lag is fixed at 1, by a slice or by a
      function's default, or if `season` is not handed on to a helper.
    section: sec-mase-definition
  scale-over-length:
    title: The scale is smaller than the mean of the naive errors
    explanation: >-
      The result is what you get when the total of the naive errors is divided by too large a count. The first
      season of the training data has nothing before it, and so no naive error. This happens if the count comes from
      the length of the series without allowing for the whole season, or if the missing errors are filled in as
      zeros.
    section: sec-mase-definition
  plain-median:
    title: The result is the plain median, not a weighted one
    explanation: >-
      The median is best when every unit of error costs the same. Under MAPE a unit costs more on a small value,
      whether that is a target or, for a factor, a ratio of target to forecast. So small values have more weight,
      and the best choice lies lower.
    section: sec-mape-optimum
  weights-not-inverted:
    title: The result is the median that gives large values the large weights
    explanation: >-
      MAPE divides each error by its target, so the weight falls as the value grows. For a constant forecast the
      values are the targets, and for a factor they are the ratios of target to forecast. Weights in proportion to
      the values move the answer to the wrong side of the median.
    section: sec-mape-optimum
  weighted-mean:
    title: The result is a weighted mean, not a weighted median
    explanation: >-
      A mean minimises squared errors. MAPE is a weighted sum of absolute errors, which is least where the
      weights on the two sides balance.
    section: sec-mape-optimum
  weights-unsorted:
    title: The result matches weights added up in the order given
    explanation: >-
      A weighted median splits the weight between smaller and larger values. So the values must be put in order
      first, each keeping its own weight. This happens if nothing is sorted, if the sorted copy is not the one used,
      or if the values are sorted and their weights are not.
    section: sec-mape-optimum
  stopped-one-early:
    title: The result is one value too low
    explanation: >-
      This is the last value at which the running weight is still under half. More than half of the weight
      lies above it, so the score is still falling there.
    section: sec-mape-optimum
  totals-matched:
    title: The factor removes the bias
    explanation: >-
      Making the totals agree is sensible, but it is not what MAPE rewards. MAPE usually prefers forecasts
      that fall short of the total.
    section: sec-mape-optimum
  forecast-left-out-of-weights:
    title: The weights leave out the forecasts
    explanation: >-
      Weights of one over the target are right for a constant forecast. A change in a factor moves a large
      forecast further than a small one, and the weights have to reflect that too.
    section: sec-mape-optimum
  exp-of-mean-log:
    title: The correction factor is 1
    explanation: >-
      The corrected forecasts equal the plain ones. This happens if the log residuals are averaged before the
      exponential is taken, since they average zero, or if the factor is never applied, or if the residuals behind
      it are all zero. To reach a mean, take the exponential of each residual first, and average afterwards.
    section: sec-log-back-transform
  gaussian-correction:
    title: The factor is the one for Gaussian log errors
    explanation: >-
      The exponential of half the variance is the right factor when the log residuals are Gaussian.
      Smearing uses the residuals themselves, whatever their shape.
    section: sec-log-back-transform
  log-residual-sign:
    title: The factor is the mean of prediction over truth
    explanation: >-
      A log residual is the log of truth over prediction, so smearing averages truth over prediction. The mean of
      the inverse ratios is a different factor. This happens if the log residuals have the wrong sign, or if the
      ratio is upside down.
    section: sec-log-back-transform
  left-in-logs:
    title: The forecasts are still logarithms
    explanation: >-
      A model fitted to log y predicts log y. It has to be transformed back before it is in the units of
      the target.
    section: sec-log-errors
  errors-totalled:
    title: The errors do not cancel within a block
    explanation: >-
      The longer blocks here get the same score as single days. In a block's total, a day that is too high should
      make up for one that is too low. That is lost if absolute values are taken day by day before adding up, or if
      the score is computed from the daily series and not from the totals.
    section: sec-intermittent-demand
  level-for-change:
    title: The chosen score compares errors with the level of the series
    explanation: >-
      A score that divides by the level of the target changes when the origin moves, and says nothing about
      how hard the series is to forecast. Dividing by the naive forecast's error mends both.
    section: sec-mase-definition
  zero-forecast-refused:
    title: A prediction of zero was refused
    explanation: >-
      MAPE divides by the truth alone. A prediction of zero is an ordinary error, and costs 100%.
    section: sec-mape-zero
  cancelling-taken-for-zero:
    title: Targets that cancel were refused
    explanation: >-
      The divisor of WAPE adds the sizes of the targets, so it is zero only when each of them is. Targets such as 3
      and −3 are refused if, for example, the check looks at their sum or their mean with the signs kept, or takes
      the absolute value only after adding up.
    section: sec-wape-definition
  mase-as-percent:
    title: The result is 100 times the MASE
    explanation: >-
      MASE is a plain ratio of two mean errors. A value of 1 says that they are equal.
    section: sec-mase-definition
  one-step-a-season:
    title: The scale matches only one value from each season
    explanation: >-
      The seasonal naive forecast is made for each value that has one a season before it. A slice or a loop that
      moves in steps of `season` keeps the Mondays, say, and drops all the other days.
    section: sec-mase-definition
  repeats-dropped: {section: sec-mape-optimum}
  nearest-to-half:
    title: The result is the value whose running weight is nearest to half
    explanation: >-
      The nearest total may still be short of half, and then the score is still falling. The weighted
      median is the first value at which half is reached.
    section: sec-mape-optimum
  totals-for-smearing:
    title: The correction matches the training totals
    explanation: >-
      Dividing the total truth by the total fit is a reasonable correction, but it lets the largest
      forecasts decide. Smearing gives the log residual of every training point an equal weight.
    section: sec-log-back-transform
  mape-for-totals:
    title: MAPE is not a share of the total
    explanation: >-
      MAPE makes a percentage for each case, so a small case counts as much as a large one. WAPE is
      the total error as a share of the total of the true values.
    section: sec-wape-definition
  wape-for-cases:
    title: WAPE does not give each case its own percentage
    explanation: >-
      WAPE divides once, by the total, so large cases have more weight. MAPE divides each error by
      its own true value, and then averages.
    section: sec-wape-definition

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: divided-by-prediction
        then: hand_mape = 100 * np.mean(shop_errors / shop_forecast)
        examples: [hand_mape]
        illustration: {setting: "the MAPE of forecasts 8 and 10 for sales of 5 and 20", wrong: (37.5 + 100) / 2, right: (60 + 50) / 2}
      - mistake: fraction-for-percent
        then: hand_mape /= 100
        examples: [hand_mape]
        illustration: {setting: "the MAPE of forecasts 8 and 10 for sales of 5 and 20", wrong: 0.55, right: 55}
      - mistake: sum-for-mean
        then: hand_mape *= 4
        examples: [hand_mape]
        illustration: {setting: "the MAPE of forecasts 8 and 10 for sales of 5 and 20", wrong: 60 + 50, right: 55}
      - mistake: smape-half-scale
        then: hand_smape /= 2
        examples: [hand_smape]
        illustration: {setting: "the SMAPE of a forecast of 50 for sales of 100", wrong: 100 * 50 / 150, right: 100 * 50 / 75}
      - mistake: mean-of-ratios
        then: hand_wape = hand_mape
        examples: [hand_wape]
        illustration: {setting: "the WAPE of forecasts 8 and 10 for sales of 5 and 20", wrong: 55, right: 100 * 13 / 25}
      - mistake: mase-as-percent
        then: hand_mase *= 100
        examples: [hand_mase]
        illustration: {setting: "the MASE of forecasts 4 and 4 for sales of 6 and 10, after training on 1, 2, 3, 4", wrong: 400, right: 4}
      - mistake: signed-percentages
        then: hand_wape = 100 * abs(shop_sold.sum() - shop_forecast.sum()) / shop_sold.sum()
        examples: [hand_wape]
        illustration: {setting: "the WAPE of forecasts 8 and 10 for sales of 5 and 20", wrong: 100 * 7 / 25, right: 100 * 13 / 25}
      - mistake: scaled-on-test
        edit: {"np.diff(shop_history)": "np.diff(shop_sold)"}
        examples: [hand_mase]
        illustration: {setting: "the MASE of forecasts 4 and 4 for sales of 6 and 10, after training on 1, 2, 3, 4", wrong: 4 / 4, right: 4 / 1}
      - mistake: scale-over-length
        then: hand_mase *= 5 / 4
        examples: [hand_mase]
        illustration: {setting: "the MASE of forecasts 4 and 4 for sales of 6 and 10, after training on 1, 2, 3, 4", wrong: 4 / 0.75, right: 4 / 1}
    unnamed:
      - then: hand_wape /= 4
    right:
      - then: hand_mape, hand_smape, hand_wape, hand_mase = round(hand_mape, 3), int(1000 * hand_smape) / 1000, np.float32(hand_wape), round(hand_mase, 3)
    slips:
      - then: hand_mape, hand_smape, hand_wape = round(hand_mape), round(hand_smape, 1), round(hand_wape, 1)

  mape:
    examples: ["mape([100, 20], [50, 26])", "mape([4, 10, 5], [7, 8, 4])"]
    wrong:
      - {mistake: divided-by-prediction, edit: {"np.abs(truth))": "np.abs(prediction))"}}
      - {mistake: fraction-for-percent, edit: {"100 * ": ""}}
      - {mistake: signed-percentages, edit: {"np.abs(truth - prediction)": "truth - prediction"}}
      - {mistake: signed-percentages, edit: {"np.mean(errors / np.abs(truth))": "abs(np.mean(1 - prediction / truth))"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: ratio-of-totals, edit: {"np.mean(errors / np.abs(truth))": "errors.sum() / np.abs(truth).sum()"}}
      - mistake: signed-divisor
        edit: {"np.abs(truth))": "truth)"}
        examples: ["mape([-10, 20], [-14, 22])"]
      - mistake: epsilon-hides-zero
        edit: {"(truth == 0).any()": "False", "np.abs(truth))": "(np.abs(truth) + 1e-8))"}
        examples: ["1e5 < mape([0, 100], [1, 100]) < np.inf"]
      - mistake: zeros-dropped
        edit: {"(truth == 0).any()": "False", "errors / np.abs(truth)": "(errors / np.abs(truth))[truth != 0]"}
        examples: ["mape([0, 100], [7, 110])"]
      - mistake: zero-not-refused
        edit: {"(truth == 0).any()": "False"}
        examples: ["mape([0, 100], [7, 110])"]
      - mistake: small-taken-for-zero
        edit: {"(truth == 0)": "np.isclose(truth, 0)"}
        examples: ["mape([2e-9], [3e-9])"]
      - mistake: zero-forecast-refused
        edit: {"(truth == 0)": "((truth == 0) | (prediction == 0))"}
        examples: ["mape([10, 20], [0, 22])"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["mape([1, 2, 4], np.array([[1], [2], [4]]))"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["mape(np.uint8([4]), np.uint8([5]))"]
    right:
      - |
        def mape(y_true, y_pred):
            y, p = np.ravel(y_true).tolist(), np.ravel(y_pred).tolist()
            if not y or 0 in y or any(v != v for v in y + p):
                raise ValueError("cannot score this")
            return sum(abs(100 * (b - a) / a) for a, b in zip(y, p, strict=True)) / len(y)
    unnamed:
      - edit: {"errors / np.abs(truth)": "np.minimum(errors / np.abs(truth), 1)"}
      - edit: {np.mean: np.median}
    slips:
      - edit: {"float(100 * np.mean(errors / np.abs(truth)))": "round(100 * np.mean(errors / np.abs(truth)), 2)"}
      - "def mape(y_true, y_pred): return 100 * np.mean(np.abs(np.subtract(y_true, y_pred) / y_true))"

  smape:
    examples: ["smape([100, 20], [50, 26])", "smape([4, 10, 5], [7, 8, 4])"]
    wrong:
      - {mistake: smape-half-scale, edit: {"200 * ": "100 * "}}
      - {mistake: fraction-for-percent, edit: {"200 * ": "2 * "}}
      - {mistake: ratio-of-totals, edit: {"np.mean(errors / sizes)": "errors.sum() / sizes.sum()"}}
      - mistake: signed-divisor
        edit: {"np.abs(truth) + np.abs(prediction)": "truth + prediction"}
        examples: ["smape([-10], [4])"]
      - mistake: signed-divisor
        edit: {"np.abs(truth) + np.abs(prediction)": "np.abs(truth + prediction)"}
        examples: ["smape([-10], [4])"]
      - mistake: smape-zero-for-undefined
        edit: {"(sizes == 0).any()": "False", "errors / sizes": "np.nan_to_num(errors / sizes)"}
        examples: ["smape([0, 10], [0, 30])"]
      - mistake: zero-not-refused
        edit: {"(sizes == 0).any()": "False"}
        examples: ["smape([0, 10], [0, 30])"]
      - mistake: any-zero-refused
        edit: {"(sizes == 0)": "(truth == 0)"}
        examples: ["smape([0, 10], [2, 30])"]
      - mistake: small-taken-for-zero
        edit: {"(sizes == 0)": "np.isclose(sizes, 0)"}
        examples: ["smape([1e-9], [3e-9])"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["smape([1, 2, 4], np.array([[1], [2], [4]]))"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["smape(np.uint8([4]), np.uint8([6]))"]
    right:
      - edit: {"float(200 * np.mean(errors / sizes))": "100 / len(truth) * sum(errors / (sizes / 2))"}
    unnamed:
      - edit: {"200 * np.mean(errors / sizes)": "100 * np.mean(errors / sizes / 2)"}
    slips:
      - edit: {"(sizes == 0).any()": "0 in truth and 0 in prediction"}

  wape:
    examples: ["wape([100, 20], [50, 26])", "wape([4, 10, 5], [7, 8, 3])"]
    wrong:
      - {mistake: mean-of-ratios, edit: {"errors.sum() / np.abs(truth).sum()": "np.mean(errors / np.abs(truth))"}}
      - {mistake: fraction-for-percent, edit: {"100 * ": ""}}
      - {mistake: divided-by-prediction, edit: {"np.abs(truth).sum()": "np.abs(prediction).sum()"}}
      - {mistake: signed-percentages, edit: {"errors.sum()": "abs(truth.sum() - prediction.sum())"}}
      - mistake: signed-divisor
        edit: {"np.abs(truth).sum()": "truth.sum()"}
        examples: ["wape([-10, 30], [-14, 32])"]
      - mistake: any-zero-refused
        edit: {"(truth == 0).all()": "(truth == 0).any()"}
        examples: ["wape([0, 10], [2, 13])"]
      - mistake: zero-not-refused
        edit: {"(truth == 0).all()": "False"}
        examples: ["wape([0, 0], [2, 13])"]
      - mistake: cancelling-taken-for-zero
        edit: {"(truth == 0).all()": "truth.sum() == 0"}
        examples: ["wape([-5, 5], [-4, 7])", "wape([-10, 30], [-14, 32])"]
      - mistake: small-taken-for-zero
        edit: {"(truth == 0).all()": "np.allclose(truth, 0)"}
        examples: ["wape([2e-9], [3e-9])"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["wape([1, 2, 4], np.array([[1], [2], [4]]))"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["wape(np.uint8([4]), np.uint8([5]))"]
    right:
      - edit: {"errors.sum() / np.abs(truth).sum()": "errors.mean() / np.mean(abs(truth))"}
    unnamed:
      - edit: {"errors.sum()": "errors.mean()"}
    slips:
      - edit: {"errors.sum()": "errors.mean()", "np.abs(truth).sum()": "np.abs(truth).mean()", "raise ValueError": "return str"}

  mase:
    examples: ["mase([6, 10, 3], [4, 4, 4], [1, 5, 2, 8], 2)", "mase([8, 1, 5, 9], [6, 4, 5, 2], [3, 9, 4, 1, 7, 8], 3)"]
    wrong:
      - {mistake: scaled-on-test, edit: {"history[season:] - history[:-season]": "truth[season:] - truth[:-season]", "(len(history) - season)": "len(changes)"}}
      - {mistake: repeated-differences, edit: {"history[season:] - history[:-season]": "np.diff(history, season)"}}
      - {mistake: season-ignored, edit: {"history[season:] - history[:-season]": "np.diff(history)", "(len(history) - season)": "len(changes)"}}
      - {mistake: scale-over-length, edit: {"(len(history) - season)": "len(history)"}}
      - {mistake: one-step-a-season, edit: {"history[season:] - history[:-season]": "np.diff(history[::season])", "(len(history) - season)": "len(changes)"}}
      - {mistake: mase-as-percent, edit: {"float(": "float(100 * "}}
    right:
      - |
        def mase(y_true, y_pred, y_train, season=1):
            naive = [abs(y_train[t] - y_train[t - season]) for t in range(season, len(y_train))]
            if sum(naive) == 0:
                raise ValueError("no scale")
            return np.mean([abs(y - p) for y, p in zip(y_true, y_pred)]) / np.mean(naive)
      - |
        import pandas as pd
        def mase(y_true, y_pred, y_train, season=1):
            scale = pd.Series(y_train).diff(season).abs().mean()
            if not scale > 0:
                raise ValueError("no scale")
            return np.abs(np.subtract(y_true, y_pred)).mean() / scale
    unnamed:
      - edit: {"np.sum(np.abs(changes)) / (len(history) - season)": "np.std(history)"}
    slips:
      - edit: {"not changes.any()": "False"}
      - edit: {"np.abs(truth - y_pred)": "np.abs(y_true - y_pred)"}

  mape-curve:
    examples: ["mape_curve([2, 10], [4, 5])", "mape_curve([8, 1, 5], [2, 6, 10])"]
    wrong:
      - {mistake: divided-by-prediction, edit: {"/ y)": "/ c)"}}
      - {mistake: fraction-for-percent, edit: {"100 * ": ""}}
      - {mistake: ratio-of-totals, edit: {"/ y)": "/ y.mean())"}}
      - mistake: integer-buffer
        edit: {"in candidates])": "in candidates], dtype=np.asarray(candidates).dtype)"}
        examples: ["mape_curve([3, 8], [4, 5])", "mape_curve([3.0, 8.0], [4.5, 6.5])"]
    right:
      - |
        def mape_curve(y, candidates):
            return [sum(100 * abs(value - c) / value for value in y) / len(y) for c in candidates]
    unnamed:
      - edit: {"in candidates": "in sorted(candidates)"}
    slips:
      - edit: {"y - c": "y - np.full_like(y, c)", ", dtype=float": ""}

  mape-constant:
    examples: ["mape_constant([9, 3, 14, 5, 4, 30, 21])", "mape_constant([40, 12, 25, 10, 11, 70, 16, 90, 33])", "mape_constant([2, 19, 8, 3, 50, 7, 11])"]
    wrong:
      - {mistake: plain-median, edit: {"ordered[rank - 1]": "np.median(y)"}}
      - {mistake: weights-not-inverted, edit: {"1 / ordered": "ordered"}}
      - {mistake: weighted-mean, edit: {"ordered[rank - 1]": "len(y) / running[-1]"}}
      - {mistake: weights-unsorted, edit: {"np.sort": ""}}
      - {mistake: weights-unsorted, edit: {"1 / ordered": "1 / np.asarray(y)"}}
      - {mistake: stopped-one-early, edit: {"np.searchsorted(running, running[-1] / 2)": "max(0, np.searchsorted(running, running[-1] / 2) - 1)"}}
      - mistake: repeats-dropped
        edit: {"np.sort": "np.unique"}
        examples: ["mape_constant([2, 5, 5, 5, 5])"]
      - mistake: nearest-to-half
        edit: {"np.searchsorted(running, running[-1] / 2)": "np.argmin(np.abs(running - running[-1] / 2))"}
        examples:
          - "mape_constant([2, 3, 4])"
          - "mape_constant([5, 6, 7, 30, 40])"
          - "mape_constant([10, 11, 12, 13])"
          - "mape_constant([2, 6, 7, 8, 9, 10, 11, 12])"  # weights of 1/y² agree on all the others
    right:
      - |
        def mape_constant(y):
            return min(y, key=lambda c: sum(abs(value - c) / value for value in y))
      - |
        def mape_constant(y):
            y = np.sort(y)
            share = np.cumsum(1 / y) / np.sum(1 / y)
            return (y[share >= 0.5][0] + y[share > 0.5][0]) / 2
    unnamed:
      - edit: {"ordered[rank - 1]": "np.interp(running[-1] / 2, running, ordered)"}
    slips:
      - edit: {"ordered[rank - 1]": "ordered[rank]"}

  rides-best:
    wrong:
      - mistake: plain-median
        then: exact_best = np.median(rides)
        examples: [exact_best]
        illustration: {setting: "the best constant for MAPE on 1, 4 and 5", wrong: 4, right: 1}
    right:
      - then: grid_best, exact_best = float(grid_best), int(exact_best)
    unnamed:
      - then: grid_best = grid_best // 5 - 1

  mape-factor:
    examples: ["mape_factor([4, 30, 9, 14, 20], [8, 10, 2, 20, 16])", "mape_factor([50, 3, 12, 8, 40, 6, 7], [100, 2, 4, 10, 50, 3, 4])"]
    wrong:
      - {mistake: plain-median, edit: {"1 / ratios": "np.ones(len(ratios))"}}
      - {mistake: forecast-left-out-of-weights, edit: {"1 / ratios": "1 / np.asarray(y_true)"}}
      - {mistake: weights-not-inverted, edit: {"1 / ratios": "ratios"}}
      - {mistake: totals-matched, edit: {"ratios[order][np.searchsorted(running, running[-1] / 2)]": "sum(y_true) / sum(y_pred)"}}
    right:
      - |
        def mape_factor(y_true, y_pred):
            pairs = list(zip(y_true, y_pred))
            return min((y / p for y, p in pairs), key=lambda b: sum(abs(y - b * p) / y for y, p in pairs))
    unnamed:
      - edit: {"1 / ratios": "np.asarray(y_pred)"}

  disagree:
    right:
      - then: sales, forecast_a, forecast_b = (1, 1, 28, best_seller), np.array([2, 2, 20, 200]), [9.0, 9, 27, best_seller + 1]
    unnamed:
      - then: forecast_a, forecast_b = forecast_b, forecast_a
      - then: forecast_a = forecast_b = sales
      - sales, forecast_a, forecast_b = [10, 10, 10, 100], [11, 9, 11, 60], [19, 19, 19, 99]
      - then: forecast_b = [13, 8, 12, best_seller - 1]
    slips:
      - then: forecast_a[0] = 10
      - then: sales[3] += 10; forecast_b[3] += 10

  smape-band:
    examples: ["smape_band(100, 40)", "smape_band(6, 25)"]
    wrong:
      - {mistake: smape-half-scale, edit: {"200": "100"}}
      - {mistake: smape-band-even, edit: {"truth / ratio, truth * ratio": "truth * (1 - limit / 100), truth * (1 + limit / 100)"}}
      - {mistake: smape-band-even, edit: {"truth / ratio": "truth * (2 - ratio)"}}
      - {mistake: smape-band-even, edit: {"truth / ratio, truth * ratio": "truth * (1 - limit / 200), truth * (1 + limit / 200)"}}
    right:
      - |
        def smape_band(truth, limit):
            gap = limit / 100 * truth
            return [truth - gap / (1 + limit / 200), truth + gap / (1 - limit / 200)]
    slips:
      - edit: {"truth / ratio, truth * ratio": "truth * ratio, truth / ratio"}

  log-log:
    examples:
      - "log_log_forecast(np.array([1.0, 2, 4, 8]), np.array([2.0, 30, 5, 9]), np.array([3.0]))"
      - "log_log_forecast(np.array([5.0, 1, 9]), np.array([4.0, 7, 60]), np.array([2.0, 6]))"
    wrong:
      - {mistake: exp-of-mean-log, edit: {"np.mean(np.exp(log_residuals))": "np.exp(np.mean(log_residuals))"}}
      - {mistake: gaussian-correction, edit: {"np.mean(np.exp(log_residuals))": "np.exp(np.var(log_residuals) / 2)"}}
      - {mistake: gaussian-correction, edit: {"np.mean(np.exp(log_residuals))": "np.exp(np.var(log_residuals, ddof=1) / 2)"}}
      - {mistake: totals-for-smearing, edit: {"np.mean(np.exp(log_residuals))": "y.sum() / np.sum(y / np.exp(log_residuals))"}}
      - {mistake: log-residual-sign, edit: {"np.exp(log_residuals)": "np.exp(-log_residuals)"}}
      - {mistake: left-in-logs, edit: {"plain = np.exp": "plain = "}}
    right:
      - |
        def log_log_forecast(x, y, x_new):
            power, shift = np.polyfit(np.log10(x), np.log10(y), 1)
            factor = np.mean(y / (10**shift * x**power))
            plain = [10**shift * value**power for value in x_new]
            return [plain, [factor * value for value in plain]]
    unnamed:
      - edit: {"np.log(": "np.log1p("}
    slips:
      - edit: {"return plain, plain * np.mean(np.exp(log_residuals))": "return plain * np.mean(np.exp(log_residuals)), plain"}

  plot-pooling:
    wrong:
      - mistake: errors-totalled
        edit: {"np.abs(totals(y_true - y_pred, size))": "totals(np.abs(y_true - y_pred), size)"}
        examples: &heights ["drawn(plot_pooling, np.array([4.0, 0, 1, 5]), np.array([1.0, 2, 3, 2]), [1, 2]).curves[0][:, 1]"]
      - {mistake: fraction-for-percent, edit: {"100 * ": ""}, examples: *heights}
    right:
      - |
        def plot_pooling(y_true, y_pred, sizes):
            scores = []
            for size in sizes:
                blocks = [slice(start, start + size) for start in range(0, len(y_true) - size + 1, size)]
                missed = sum(abs(sum(y_true[block]) - sum(y_pred[block])) for block in blocks)
                scores.append(100 * missed / sum(sum(y_true[block]) for block in blocks))
            plt.semilogx(sizes, scores)
            plt.xlabel("days")
            plt.ylabel("WAPE")
            return plt.gca()
      - edit: {"axes.plot(sizes, scores, \"o-\")": "axes.axhline(0); axes.scatter(sizes, scores)", "return axes": "plt.show(); return plt.gca()"}
    slips:
      - edit: {"totals(y_true, size).sum()": "y_true.sum()"}
      - edit: {"plot(sizes, ": "plot("}
      - edit: {', ylabel="WAPE of the totals (%)"': ""}

  choices:
    wrong:
      - mistake: mape-for-totals
        edit: {'"C"': '"A"'}
        examples: &choices ["(warehouse, valuer, stations, cultures)"]
        illustration: {setting: "the percentage of units in error when sales are 1 and 99, and forecasts 2 and 99", wrong: 50, right: 1}
      - mistake: wape-for-cases
        edit: {'"A"': '"C"'}
        examples: *choices
        illustration: {setting: "the mean percentage error when sales are 1 and 99, and forecasts 2 and 99", wrong: 1, right: 50}
      - mistake: level-for-change
        edit: {'"D"': '"A"'}
        examples: *choices
        illustration: &fahrenheit {setting: "a forecast that is 1 °C out on a 10 °C day and scores 10, and score it again in Fahrenheit", wrong: 100 * 1.8 / 50, right: 10}
      - mistake: level-for-change
        edit: {'"D"': '"C"'}
        examples: *choices
        illustration: *fahrenheit
    right:
      - then: warehouse, cultures = warehouse.lower(), f" {cultures} "
    unnamed:
      - warehouse = valuer = stations = cultures = "A"
    slips:
      - then: cultures = "B"
