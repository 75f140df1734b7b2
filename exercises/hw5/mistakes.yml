mistakes:
  arguments-swapped:
    title: The spread of the predictions is in the denominator
    explanation: >-
      The baseline's error comes from the targets alone, and is the same whichever model is being scored. So R² is
      not symmetric in truth and prediction. This happens if the two change places, as arguments or in the formula,
      or if SST or the variance is worked out from the predictions.
    section: sec-r2-definition
  ratio-not-subtracted:
    title: The share of error left, not the share removed
    explanation: >-
      The model's error divided by the baseline's is 0 for a perfect model. R² and every other skill
      score turn that round, so that perfect is 1 and a tie with the baseline is 0.
    section: sec-r2-definition
  mean-against-sum:
    title: SST, or the ratio of SSE to SST, is out by a factor of n
    explanation: >-
      SST is a sum of squares, and the variance is that sum divided by n. A ratio of two sums is fine, and so is a
      ratio of two means. The factor appears if a mean or a variance stands where a sum belongs, if a sum is set
      against a mean, or if there is one division by n too many.
    section: sec-r2-definition
  sample-variance:
    title: A ratio to the variance is only (n − 1)/n of what it should be
    explanation: >-
      The model and the baseline must be averaged in the same way, or predicting the mean no longer scores zero.
      This happens if the variance of the targets has the divisor n − 1, as it does with `ddof=1`, in pandas and in
      `statistics.variance`, while the errors are averaged over n.
    section: sec-r2-definition
  uncentred-total:
    title: The baseline is zero, not the mean of the targets
    explanation: >-
      The result is what you get when SST is the sum of the squares of the targets themselves. That is the squared
      error of always predicting zero. When the targets are far from zero, almost any model looks excellent against
      that.
    section: sec-r2-definition
  roots-compared:
    title: The result is 1 minus the ratio of the RMSEs
    explanation: >-
      A squared-error skill compares mean squares, not their roots. Halving RMSE removes three quarters of the
      squared error, not half. This happens if RMSEs, standard deviations or norms are divided without being
      squared, or if a root is taken of the ratio.
    section: sec-r2-definition
  clipped-at-zero:
    title: The result is zero where the score is negative
    explanation: >-
      Despite its name, R² is not the square of anything and has no lower limit, and the same goes for adjusted R²
      and D². A negative value says that the model did worse than the baseline, and by how much.
    section: sec-r2-definition
  squared-correlation:
    title: The squared correlation in place of R²
    explanation: >-
      Correlation ignores any shift or stretch of the predictions, and squaring it hides its sign too.
      It agrees with R² for a least-squares fit with an intercept on its training data, but not in general.
    section: sec-r2-bias
  variance-of-residuals:
    title: The result ignores the bias of the predictions
    explanation: >-
      It is what you get with the variance of the residuals in place of their mean square. A variance measures from
      the mean residual, so predictions that are all 100 too high would score a perfect 1. Centring the residuals,
      or both the targets and the predictions, has the same effect. R² measures each residual from zero.
    section: sec-r2-bias
  explained-sum:
    title: The result is the spread of the predictions over that of the targets
    explanation: >-
      SST splits into a fitted part and a residual part for least squares with an intercept, on its
      training data. For other predictions this ratio rewards varying a lot, rightly or not, and can pass 1.
    section: sec-r2-variance
  one-pass-total:
    title: The score is wrong for huge targets that lie close together
    explanation: >-
      Floats keep only about 16 digits. A formula such as the sum of squares minus n times the squared mean, or the
      mean square minus the squared mean, is right on paper. For large targets it subtracts two huge, nearly equal
      floats, and the digits that mattered are gone. Centring before squaring keeps them.
    section: sec-r2-code
  constant-target-scored:
    title: Equal targets give a result, not an error
    explanation: >-
      When all the targets are equal the baseline is perfect, and there is no error to take a share of. A result of
      0 would pass for a real score, and infinity or NaN spoils whatever is computed from it, so raise `ValueError`.
      A result comes back if there is no check, if the check misses this case, or if it returns a value instead of
      raising.
    section: sec-r2-code
  rounded-zero:
    title: Equal targets such as 0.1 were given a score
    explanation: >-
      The mean of several copies of 0.1 is not exactly 0.1 in floating point, so their SST is tiny but not zero. A
      check misses them if it asks whether SST, the variance or the standard deviation is zero, or whether the
      targets equal their mean. Compare the targets with each other.
    section: sec-r2-code
  small-spread-refused:
    title: Targets that differ only a little were refused
    explanation: >-
      R² is defined whenever two targets differ, and does not depend on their units, so only exactly equal targets
      should be refused. Others are refused too if the check has a tolerance, such as a small limit on SST or the
      one inside `np.isclose` and `np.allclose`, or if the values are rounded first.
    section: sec-r2-code
  intercept-not-counted:
    title: The result is the one for a fit with one coefficient fewer
    explanation: >-
      A fit has one coefficient for each feature and one more, the intercept, and each of them uses up a point. The
      result is one short if the intercept is left out of that count, or if it is taken to be one of the features.
      As a check, the adjusted score of a fit with no features should equal its plain score.
    section: sec-r2-adjusted
  adjustment-inverted:
    title: The adjustment rewards extra features
    explanation: >-
      The factor that depends on the number of features is upside down. A fit with many coefficients has training
      residuals that are too small, so the adjustment counts its errors for more. With more features, a fit needs a
      higher plain R² to reach the same adjusted one. This happens if the two counts change places, if a division stands for a
      multiplication, or if two fits change roles.
    section: sec-r2-adjusted
  adjusted-for-plain:
    title: The result is the adjusted R² of the present fit
    explanation: >-
      That is the adjusted score that the larger fit has to equal. The question asks for the plain R² at which it
      does so, which is the score before the adjustment. A plain score and an adjusted one cannot be compared with
      each other.
    section: sec-r2-adjusted
  scores-averaged:
    title: The result is an average of the groups' scores
    explanation: >-
      Each group's R² is a ratio with its own denominator, so neither their plain mean nor a mean weighted by size
      gives the pooled score. That needs the sums of squares, in which each group's variance and mean play a part.
    section: sec-r2-spread
  between-groups-left-out:
    title: The pooled SST lacks the gaps between the groups
    explanation: >-
      The groups' own SSTs add up to the error of a separate mean for each group. Pooled R² uses one mean for
      everything, and that baseline also has errors from the gaps between the groups. They are lost if their term is
      missing or comes to zero, or if the groups' scores are averaged with their SSTs as weights.
    section: sec-r2-spread
  grand-mean-unweighted:
    title: Every group counted equally in the overall mean
    explanation: >-
      The mean of the group means is the mean of the data only in special cases, such as groups of one
      size. Each observation should count once.
    section: sec-pooling
  lowest-score-chosen:
    title: The result is the candidate with the lowest R²
    explanation: >-
      An error is better when it is lower, but a skill score is better when it is higher. A search finds the worst
      candidate if it takes the lowest R², if it takes the highest error or share of error left, or if its scores
      have the wrong sign.
    section: sec-r2-definition
  position-for-candidate: {section: sec-r2-code}
  factor-removes-bias:
    title: The result is the factor that makes the totals match
    explanation: >-
      This factor makes the bias zero, but bias is only one of the things that lower R². A factor also
      changes how widely the predictions swing, and the best one balances the two.
    section: sec-r2-bias
  slope-needs-intercept:
    title: The result is the slope of a line that has an intercept
    explanation: >-
      Covariance over variance is the best slope when a constant may be added too. Without that constant the
      predictions end up at the wrong level, which lowers R². You get this slope if the values are centred first, or
      from a routine that fits an intercept, such as `np.polyfit`.
    section: sec-r2-bias
  test-mean-baseline:
    title: The result is the ordinary R²
    explanation: >-
      Ordinary R² takes the mean of the test targets as its baseline. That needs the very values that are being
      predicted, so it is not a forecast that anyone could have made.
    section: sec-r2-test-set
  baseline-sees-its-day:
    title: The baseline includes the value that it predicts
    explanation: >-
      Each target leaks into its own baseline, which makes the baseline look better than it could be. A
      forecast may use only what was known beforehand.
    section: sec-r2-test-set
  baseline-never-updated:
    title: The baseline stays at the training mean
    explanation: >-
      This is skill against the fixed training mean. It is a legitimate score, but a different one: a
      baseline that takes in each new value can follow a drift.
    section: sec-r2-skill
  d2-from-mean:
    title: The result is the skill against the mean, not the median
    explanation: >-
      The baseline of D² is the best constant for the loss in use. For absolute error that is the median,
      and the mean is a weaker baseline that flatters the model.
    section: sec-r2-d2
  d2-from-training-mean:
    title: The result is the skill against the training mean
    explanation: >-
      An absolute-error skill against the training mean is a fair score, but it is not D². The baseline of D² is the
      best constant for the targets that are being scored, which is their median.
    section: sec-r2-d2
  line-not-refitted:
    title: The line still depends on the deleted point
    explanation: >-
      The point was left out of the score but not out of the fit. A far-out point moves the line towards
      itself, and that influence is what deleting it should reveal.
    section: sec-r2-anscombe
  deleted-point-scored:
    title: The deleted point is still in the score
    explanation: >-
      The line was refitted, but then scored on all the points. A far-out point can supply most of SST,
      so it has to leave both sums of squares.
    section: sec-r2-anscombe
  r2-across-data-sets:
    title: R² cannot compare the errors on two data sets
    explanation: >-
      R² divides by the spread of each data set's targets. The same errors score higher wherever the
      targets vary more, so it cannot say where the errors are smaller.
    section: sec-r2-spread
  constant-for-rival:
    title: The baseline is not the real alternative
    explanation: >-
      R² and D² compare a model with a constant. A model can beat every constant by a wide margin and
      still lose to the method that it is meant to replace.
    section: sec-r2-skill
  training-mean-in-sst:
    title: The result equals the sum of squares about the training mean
    explanation: >-
      The baseline of R² is the mean of the very targets that are being scored, and any other centre gives a larger
      sum. The training mean gives this one, and so does any number that is equally far from the targets' mean. A
      score against the training mean is a fair skill score, but it is not R².
    section: sec-r2-test-set
  too-few-points-scored:
    title: A fit with no points to spare was given a score
    explanation: >-
      With as many coefficients as points the adjustment divides by zero. With more it divides by a
      negative number, and can return a score above 1. Both cases need refusing.
    section: sec-r2-adjusted
  group-sizes-ignored:
    title: At least one of the pooled sums ignores the sizes of the groups
    explanation: >-
      Pooled sums of squares have one term for each observation. So whatever a group adds to them, from
      its own spread or from its distance to the overall mean, grows with its size.
    section: sec-r2-spread
  score-for-candidate: {section: sec-r2-code}
  ratios-averaged:
    title: The factor is the mean of the ratios
    explanation: >-
      That gives a tiny reading as much weight as a large one. R² counts squared errors in the units of
      the target, and a change of factor moves the large readings furthest.
    section: sec-r2-definition

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: mean-against-sum
        then: hand_sst = hand_sst / 5
        examples: [hand_sst]
        illustration: {setting: "the SST of targets 1, 2 and 6", wrong: 14 / 3, right: 4 + 1 + 9}
      - mistake: uncentred-total
        then: hand_sst = ferry_cars @ ferry_cars
        examples: [hand_sst]
        illustration: {setting: "the SST of targets 1, 2 and 6", wrong: 1 + 4 + 36, right: 4 + 1 + 9}
      - mistake: ratio-not-subtracted
        then: hand_r2 = 1 - hand_r2
        examples: [hand_r2]
        illustration: {setting: "R² for targets 1, 2, 6 and predictions 2, 3, 4", wrong: 6 / 14, right: 1 - 6 / 14}
      - mistake: arguments-swapped
        then: hand_r2 = 1 - np.mean(ferry_residuals**2) / np.var(ferry_forecast)
        examples: [hand_r2]
        illustration: {setting: "R² for targets 1, 2, 6 and predictions 2, 3, 4", wrong: 1 - 6 / 2, right: 1 - 6 / 14}
      - mistake: variance-of-residuals
        then: hand_r2 = 1 - np.var(ferry_residuals) / np.var(ferry_cars)
        examples: [hand_r2]
        illustration: {setting: "R² for targets 1, 2, 6 and predictions 2, 3, 7", wrong: 1, right: 1 - 3 / 14}
      - mistake: training-mean-in-sst
        then: hand_sst = np.sum((ferry_cars - ferry_training_mean) ** 2)
        examples: [hand_sst]
        illustration: {setting: "the SST of targets 1, 2 and 6, with a training mean of 5", wrong: 16 + 9 + 1, right: 4 + 1 + 9}
      - mistake: test-mean-baseline
        then: hand_skill = hand_r2
        examples: [hand_skill]
        illustration: {setting: "the skill for targets 1, 2, 6, predictions 2, 3, 4 and a training mean of 5", wrong: 1 - 6 / 14, right: 1 - 6 / 26}
      - mistake: d2-from-mean
        edit: {np.median: np.mean}
        examples: [hand_d2]
        illustration: {setting: "D² for targets 1, 2, 6 and predictions 2, 3, 4", wrong: 1 - 4 / 6, right: 1 - 4 / 5}
      - mistake: ratio-not-subtracted
        then: hand_d2 = 1 - hand_d2
        examples: [hand_d2]
        illustration: {setting: "D² for targets 1, 2, 6 and predictions 2, 3, 4", wrong: 4 / 5, right: 1 - 4 / 5}
      - mistake: d2-from-training-mean
        edit: {"np.median(ferry_cars)": ferry_training_mean}
        examples: [hand_d2]
        illustration: {setting: "D² for targets 1, 2, 6, predictions 2, 3, 4 and a training mean of 5", wrong: 1 - 4 / 8, right: 1 - 4 / 5}
      - mistake: ratio-not-subtracted
        then: hand_skill = 1 - hand_skill
        examples: [hand_skill]
        illustration: {setting: "the skill for targets 1, 2, 6, predictions 2, 3, 4 and a training mean of 5", wrong: 6 / 26, right: 1 - 6 / 26}
    right:
      - then: hand_sst, hand_r2, hand_skill, hand_d2 = int(hand_sst), round(hand_r2, 3), round(hand_skill, 3), int(1000 * hand_d2) / 1000
    slips:
      - then: hand_r2 = 100 * hand_r2

  r2:
    examples: ["r2([1, 2, 3], [1, 2, 5])", "r2([4, -1, 9, 6], [5, 2, 7, 8])"]
    wrong:
      - {mistake: arguments-swapped, edit: {"(truth - truth.mean())": "(prediction - prediction.mean())"}}
      - {mistake: ratio-not-subtracted, edit: {"1 - sse / sst": "sse / sst"}}
      - {mistake: mean-against-sum, edit: {"sst = np.sum": "sst = np.mean"}}
      - {mistake: mean-against-sum, edit: {"sse = np.sum": "sse = np.mean"}}
      - {mistake: sample-variance, edit: {"sse / sst": "sse / truth.size / np.var(truth, ddof=1)"}}
      - {mistake: uncentred-total, edit: {"(truth - truth.mean())": "truth"}}
      - {mistake: roots-compared, edit: {"sse / sst": "np.sqrt(sse / sst)"}}
      - {mistake: clipped-at-zero, edit: {"1 - sse / sst": "max(0, 1 - sse / sst)"}}
      - {mistake: squared-correlation, edit: {"1 - sse / sst": "np.corrcoef(truth, prediction)[0, 1] ** 2"}}
      - {mistake: variance-of-residuals, edit: {"sse / sst": "np.var(truth - prediction) / np.var(truth)"}}
      - {mistake: explained-sum, edit: {"1 - sse / sst": "np.sum((prediction - truth.mean()) ** 2) / sst"}}
      - {mistake: explained-sum, edit: {"1 - sse / sst": "np.var(prediction) / np.var(truth)"}}
      - mistake: one-pass-total
        edit: {"np.sum((truth - truth.mean()) ** 2)": "np.sum(truth**2) - truth.size * truth.mean() ** 2"}
        examples: ["r2([1e9 + 1, 1e9 + 2, 1e9 + 3], [1e9 + 1, 1e9 + 2, 1e9 + 4])"]
      - mistake: constant-target-scored
        edit: {"truth.min() == truth.max()": "False"}
        examples: ["r2([5, 5, 5], [4, 5, 7])"]
      - mistake: constant-target-scored
        edit: {'raise ValueError("R² is undefined when all the targets are equal")': "return 0.0"}
        examples: ["r2([5, 5, 5], [4, 5, 7])"]
      - mistake: constant-target-scored
        edit: {'raise ValueError("R² is undefined when all the targets are equal")': "return np.nan"}
        examples: ["r2([5, 5, 5], [4, 5, 7])"]
      - mistake: rounded-zero
        edit: {"truth.min() == truth.max()": "sst == 0"}
        examples: ["r2([0.1, 0.1, 0.1], [0.1, 0.2, 0.3])", "r2([5, 5, 5], [4, 5, 7])"]
      - mistake: small-spread-refused
        edit: {"truth.min() == truth.max()": "np.isclose(sst, 0)"}
        examples: ["r2([1e-9, 3e-9], [1e-9, 2e-9])"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["r2([1, 2, 4], np.array([[1], [2], [4]]))"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["r2(np.uint8([3, 90]), np.uint8([23, 60]))"]
    right:
      - |
        import math, statistics
        def r2(y_true, y_pred):
            y, p = np.ravel(y_true).tolist(), np.ravel(y_pred).tolist()
            if len(set(y)) < 2 or any(map(math.isnan, y + p)):
                raise ValueError("cannot score this")
            return 1 - statistics.fmean((a - b) ** 2 for a, b in zip(y, p, strict=True)) / statistics.pvariance(y)
      - edit: {"float(1 - sse / sst)": "(sst - sse) / sst"}
    unnamed:
      - edit: {"1 - sse / sst": "abs(1 - sse / sst)"}
      - edit: {"(truth - truth.mean())": "(truth - prediction.mean())"}
      - edit: {"truth.min() == truth.max()": "truth[0] == truth[-1]"}
    slips:
      - "def r2(y_true, y_pred): return 1 - np.mean((np.array(y_true) - y_pred) ** 2) / np.var(y_true)"
      - edit: {"float(1 - sse / sst)": "round(1 - sse / sst, 4)"}

  adjusted:
    examples: ["adjusted_r2([1, 2, 3, 4, 9], [2, 1, 4, 5, 7], 2)", "adjusted_r2([3, 8, 1, 6, 4, 2], [4, 6, 2, 6, 3, 3], 1)"]
    wrong:
      - {mistake: intercept-not-counted, edit: {"(n - n_features - 1)": "(n - n_features)"}}
      - {mistake: adjustment-inverted, edit: {"* (n - 1) / (n - n_features - 1)": "/ (n - 1) * (n - n_features - 1)"}}
      - mistake: too-few-points-scored
        edit: {"n <= n_features + 1": "n == n_features + 1"}
        examples: ["adjusted_r2([1, 5, 3], [2, 4, 3], 4)"]
    right:
      - edit: {"1 - left * (n - 1) / (n - n_features - 1)": "1 - left - left * n_features / (n - n_features - 1)"}
    slips:
      - edit: {"n <= n_features + 1": "n <= n_features + 2"}
      - edit: {"n <= n_features + 1": "n < n_features + 1"}
      - edit: {"* (n - 1)": "* n"}

  break-even:
    examples: ["break_even(0.5, 10, 3, 2)", "break_even(0.8, 25, 4, 1)"]
    wrong:
      - {mistake: intercept-not-counted, edit: {"n_features - 1": "n_features"}}
      - {mistake: adjustment-inverted, edit: {"(spare - extra) / spare": "spare / (spare - extra)"}}
      - {mistake: adjusted-for-plain, edit: {"(spare - extra) / spare": "(n - 1) / spare"}}
    right:
      - |
        def break_even(r2_now, n, n_features, extra):
            adjusted = 1 - (1 - r2_now) * (n - 1) / (n - n_features - 1)
            return 1 - (1 - adjusted) * (n - n_features - extra - 1) / (n - 1)
      - |
        def break_even(r2_now, n, n_features, extra):
            low, high = r2_now, 1
            while high - low > 1e-7:
                middle = (low + high) / 2
                if (1 - middle) / (n - n_features - extra - 1) > (1 - r2_now) / (n - n_features - 1):
                    low = middle
                else:
                    high = middle
            return high
    unnamed:
      - edit: {"spare - extra": "spare - 1"}

  pooled:
    examples:
      - "pooled_r2([{'n': 2, 'mean': 10, 'variance': 4, 'r2': 0.5}, {'n': 6, 'mean': 14, 'variance': 1, 'r2': -1}])"
      - "pooled_r2([{'n': 9, 'mean': 3, 'variance': 2, 'r2': 0.1}, {'n': 4, 'mean': 8, 'variance': 7, 'r2': 0.6}])"
    wrong:
      - {mistake: scores-averaged, edit: {"1 - sse / np.sum(within + between)": "np.mean(score)"}}
      - {mistake: scores-averaged, edit: {"1 - sse / np.sum(within + between)": "np.average(score, weights=n)"}}
      - {mistake: between-groups-left-out, edit: {"within + between": "within"}}
      - {mistake: grand-mean-unweighted, edit: {", weights=n": ""}}
      - {mistake: group-sizes-ignored, edit: {"between = n * ": "between = "}}
      - {mistake: group-sizes-ignored, edit: {"between = n * ": "between = ", "n * variance": "variance", ", weights=n": ""}}
    right:
      - |
        def pooled_r2(reports):
            n = sum(town["n"] for town in reports)
            mean = sum(town["n"] * town["mean"] for town in reports) / n
            square = sum(town["n"] * (town["variance"] + town["mean"] ** 2) for town in reports) / n
            error = sum(town["n"] * town["variance"] * (1 - town["r2"]) for town in reports) / n
            return 1 - error / (square - mean**2)
    unnamed:
      - edit: {"within = n * variance": "within = (n - 1) * variance"}

  correlated:
    right:
      - then: truth_a, forecast_a = centre + np.array([0, 0, 0, 0, 1, -1]), (*[float(centre)] * 4, centre + 50, centre - 50)
    slips:
      - then: forecast_a = [2 * value - centre for value in truth_a]
      - then: forecast_a[0] += 1
    unnamed:
      - then: forecast_a = [value + 9 for value in truth_a]
      - then: forecast_a = truth_a[::-1]
      - then: truth_a = [10] * 6

  split-verdict:
    right:
      - then: truth_b, forecast_b = level + np.array([0, 1, 0, -1, 0, 100]), level + np.array([20, 21, 20, 21, 20, 95])
    slips:
      - then: forecast_b = [value + 10 for value in truth_b]
    unnamed:
      - then: forecast_b = truth_b
      - then: forecast_b = [30] * 6

  scan-factor:
    examples: ["scan_factor([5, 6, 14], [2, 4, 5], [0.5, 2.5, 1.5, 9])", "scan_factor([1, 7, 4], [3, 9, 9], [-4, 1.2, 0.6, 2])"]
    wrong:
      - {mistake: lowest-score-chosen, edit: {argmax: argmin}}
      - {mistake: position-for-candidate, edit: {"factors[np.argmax(scores)]": "np.argmax(scores)"}}
      - {mistake: score-for-candidate, edit: {"factors[np.argmax(scores)]": "max(scores)"}}
    right:
      - |
        def scan_factor(y_true, y_pred, factors):
            return min(factors, key=lambda b: sum((y - b * p) ** 2 for y, p in zip(y_true, y_pred)))
    unnamed:
      - edit: {"np.argmax(scores)": "np.argmax(scores[:-1])"}
      - edit: {"np.argmax(scores)": "np.argmax(np.maximum(scores, 0))"}
      - edit: {"np.mean((truth - b * reading) ** 2)": "np.mean(np.abs(truth - b * reading))"}

  best-factor:
    examples: ["best_factor([5, 6, 14], [2, 4, 5])", "best_factor([1, 7, 4], [3, 9, 9])"]
    wrong:
      - {mistake: factor-removes-bias, edit: {"truth @ reading / (reading @ reading)": "truth.sum() / reading.sum()"}}
      - {mistake: slope-needs-intercept, edit: {"truth @ reading / (reading @ reading)": "np.polyfit(reading, truth, 1)[0]"}}
      - {mistake: ratios-averaged, edit: {"truth @ reading / (reading @ reading)": "np.mean(truth / reading)"}}
    right:
      - edit: {"truth @ reading / (reading @ reading)": "np.linalg.lstsq(reading[:, None], truth, rcond=None)[0][0]"}
    unnamed:
      - edit: {"truth @ reading / (reading @ reading)": "truth @ truth / (truth @ reading)"}

  running-skill:
    examples: ["running_skill([7, 2, 9], [6, 4, 7], [1, 3])", "running_skill([5, 8, 6, 12], [4, 5, 9, 10], [2, 6, 1])"]
    wrong:
      - {mistake: baseline-sees-its-day, edit: {"len(y_train) - 1 : -1": "len(y_train) :"}}
      - {mistake: baseline-never-updated, edit: {"mean_so_far[len(y_train) - 1 : -1]": "np.mean(y_train)"}}
      - {mistake: test-mean-baseline, edit: {"mean_so_far[len(y_train) - 1 : -1]": "np.mean(truth)"}}
      - {mistake: ratio-not-subtracted, edit: {"float(1 - ": "float("}}
      - {mistake: roots-compared, edit: {"np.sum(": "np.linalg.norm(", " ** 2": ""}}
    right:
      - |
        def running_skill(y_true, y_pred, y_train):
            seen, model, rival = list(y_train), 0, 0
            for y, p in zip(y_true, y_pred):
                model += (y - p) ** 2
                rival += (y - sum(seen) / len(seen)) ** 2
                seen.append(y)
            return 1 - model / rival
    unnamed:
      - edit: {"mean_so_far[len": "series[len"}

  left-out:
    examples:
      - "left_out_r2(np.array([[1.0], [2], [4], [7]]), np.array([5.0, 8, 7, 13]))"
      - "left_out_r2(np.array([[1.0, 0], [2, 3], [4, 1], [7, 2], [5, 5]]), np.array([5.0, 8, 7, 13, 9]))"
    wrong:
      - {mistake: scored-on-training, edit: {"!= row": ">= 0"}}
      - mistake: clipped-at-zero
        edit: {"float(1 - ": "max(0, 1 - "}
        examples: ["left_out_r2(np.array([[0.0], [1], [2], [3]]), np.array([0.0, 1, 1, 0]))"]
      - {mistake: no-intercept, edit: {"np.ones(len(y)), ": ""}}
      - mistake: integer-buffer
        edit: {"np.empty(len(y))": "np.zeros_like(y)"}
        examples: ["left_out_r2(np.array([[1], [2], [4], [8]]), np.array([5, 9, 7, 14]))"]
      - {mistake: squared-correlation, edit: {"1 - np.mean((y - predictions) ** 2) / np.var(y)": "np.corrcoef(y, predictions)[0, 1] ** 2"}}
    right:
      - |
        def left_out_r2(X, y):
            A, sse = np.c_[X, np.ones(len(X))], 0
            for i in range(len(y)):
                B = np.delete(A, i, axis=0)
                sse += (y[i] - A[i] @ np.linalg.solve(B.T @ B, B.T @ np.delete(y, i))) ** 2
            return 1 - sse / ((y - y.mean()) ** 2).sum()
    unnamed:
      - edit: {"np.var(y)": "np.var(y, ddof=1)"}

  stack-scores:
    tolerance: 0.001
    right:
      - then: two_features, three_features = list(two_features), np.round(three_features, 3)
    slips:
      - then: two_features = two_features[::-1]
    unnamed:
      - then: two_features = (0.5, 0.4)

  plot-influence:
    wrong:
      - mistake: line-not-refitted
        edit: {"score(every != i, every != i)": "score(every, every != i)"}
        examples: &markers ["max(drawn(plot_influence, np.array([2.0, 3, 4, 9]), np.array([3.0, 1, 4, 12])).curves, key=len)[:, 1]"]
      - {mistake: deleted-point-scored, edit: {"score(every != i, every != i)": "score(every != i, every)"}, examples: *markers}
    right:
      - |
        def plot_influence(x, y):
            for i in np.argsort(x):
                plt.plot(x[i], np.corrcoef(np.delete(x, i), np.delete(y, i))[0, 1] ** 2, "o")
            plt.hlines(np.corrcoef(x, y)[0, 1] ** 2, x.min(), x.max())
            plt.xlabel("x")
            plt.ylabel("R2")
            return plt.gca()
    slips:
      - edit: {"scatter(x, ": "scatter(every, "}
      - edit: {"score(every, every)": "np.mean(heights)"}
      - edit: {"score(every, every)": "score(every[:-1], every)"}

  choices:
    wrong:
      - mistake: r2-across-data-sets
        edit: {'"D"': '"A"'}
        examples: &choices ["(laundry, two_sites, raw_sensor, power_grid)"]
        illustration: {setting: "the better of two sites, North (errors of 2, targets with SD 20) and South (errors of 1, SD 2)", wrong: "'North'", right: "'South'"}
      - mistake: constant-for-rival
        edit: {'"B"': '"A"'}
        examples: *choices
        illustration: &saving {setting: "the share saved when the model's loss is 4, the old method's 5 and the best constant's 40", wrong: 1 - 4 / 40, right: 1 - 4 / 5}
      - {mistake: constant-for-rival, edit: {'"C"': '"F"'}, examples: *choices, illustration: *saving}
    right:
      - then: laundry, raw_sensor = laundry.lower(), f" {raw_sensor} "
    unnamed:
      - edit: {'"C"': '"B"'}
      - laundry = two_sites = raw_sensor = power_grid = "B"
