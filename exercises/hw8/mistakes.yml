mistakes:
  median-score-for-mean:
    title: A score for the median, where a mean is wanted
    explanation: >-
      Absolute error is smallest at the median. When the target is skewed, a forecaster who honestly
      reports the expected value loses to one who does not.
    section: sec-consistent-scores
  percentage-score-for-mean:
    title: MAPE, where a mean is wanted
    explanation: >-
      MAPE is free of units, but it gives the most weight to truths near zero, and so pulls forecasts towards zero.
      For a positive target they tend to lie below the mean, and to add up to too little.
    section: sec-wrong-score-experiment
  squared-score-for-linear-cost:
    title: Squared error for a cost that grows in proportion
    explanation: >-
      Squaring says that one error of 10 is as bad as a hundred errors of 1. When each unit of error has
      the same price, that ranks models by a cost that nobody has.
    section: sec-choosing-cost
  score-undefined-on-data:
    title: The score is undefined on these data
    explanation: >-
      A score that divides by the truth, or takes its logarithm, cannot be computed for every target.
      Check whether zeros or negative values can occur before you choose.
    section: sec-deviances
  wrong-scale-of-errors:
    title: The right statistic, but the wrong weight on large cases
    explanation: >-
      Several scores reward the mean. They differ in how the loss on an error changes with the size of
      the thing predicted. Ask what should happen when truth and forecast are both multiplied by ten.
    section: sec-deviances
  price-for-lost-margin:
    title: The level is the one for a lost sale that costs its full price
    explanation: >-
      The cost of an error is what you lose compared with a perfect forecast. An item that was never
      stocked was never paid for either, so only the profit on it is lost.
    section: sec-choosing-cost
  deviance-halved:
    title: The result is half of the deviance
    explanation: >-
      A deviance is twice a difference of log-likelihoods. Half of it ranks models in the same order,
      but will not match the number that anyone else reports.
    section: sec-deviances
  sum-for-mean: {section: sec-deviances}
  deviance-swapped:
    title: The result is the deviance with truth and prediction exchanged
    explanation: >-
      A deviance is not symmetric: for a given truth, it is larger for a forecast that is too low than for one that
      is too high by the same amount. With the roles reversed, it no longer rewards the mean. Look for a ratio that
      is upside down, or for two inputs that are passed or unpacked in the other order.
    section: sec-deviances
  deviance-log-term-only:
    title: The result is the term with the logarithm alone
    explanation: >-
      The other two terms cancel on the training data of some fitted models, but not on a test set. Without them,
      raising every forecast improves the score without limit. They vanish if they are missing from the sum, or if
      the same array stands in both.
    section: sec-deviances
  zero-count-nan:
    title: A zero count gives NaN
    explanation: >-
      y log y tends to 0 as y does, so a zero count has a finite loss. In floating point the logarithm of zero is
      minus infinity, and zero times that is NaN. This happens if a zero reaches the logarithm, even when the term
      is multiplied by a mask afterwards. One NaN makes the whole mean NaN.
    section: sec-deviances
  zero-counts-free:
    title: The zero counts add no loss to the result
    explanation: >-
      Only the term with the logarithm vanishes at a zero count. The rest of the loss is what stops a model from
      predicting large numbers where nothing happens. It is lost if the whole loss is set to 0 there, or if those
      cases are dropped.
    section: sec-deviances
  log-base-ten:
    title: The logarithm has the wrong base
    explanation: >-
      The terms of a deviance balance only with the natural logarithm, `np.log`. In another base the
      loss can be negative, and is not smallest at the truth.
    section: sec-deviances
  position-for-candidate: {section: sec-consistent-scores}
  score-for-candidate: {section: sec-consistent-scores}
  reweighting-keeps-mean:
    title: The result is the plain mean
    explanation: >-
      The mean is best for plain squared error. Dividing that loss by something that depends on the truth or on the
      forecast moves its minimum. Check each step, from the derivative to the last simplification, on two numbers such
      as 1 and 4.
    section: sec-consistent-scores
  divisors-exchanged:
    title: The result is the minimiser of the other loss
    explanation: >-
      Dividing by the truth makes small truths count for more, which lowers the best forecast.
      Dividing by the forecast makes large forecasts cheap, which raises it.
    section: sec-consistent-scores
  shares-as-row-weights:
    title: Each group counts by its share times its number of rows
    explanation: >-
      A group should count by its new share alone. Here one with many rows counts again for its size, so the old mix
      is still in the result. This happens if each row is weighted by its whole group's share, or if a group's
      squared errors are added up where their mean belongs.
    section: sec-report-by-slice
  mix-ignored:
    title: The result is the score on the old mix
    explanation: >-
      An overall score depends on how much of each slice there is. When the mix changes, the score
      changes too, even though the model is no better or worse on any slice.
    section: sec-report-by-slice
  gap-reversed:
    title: The comparison points the wrong way
    explanation: >-
      The result has the opposite sign to the right one, so it names the wrong winner. This happens if the two
      models change places, or if a subtraction is the other way round. Check the direction on a case where you know
      which model is better.
    section: sec-paired-comparison
  unpaired-standard-error:
    title: The result is the standard error for two independent scores
    explanation: >-
      Both models met the same cases, so a hard case raises both losses, and that shared luck cancels from the gap.
      The formula for independent scores adds the two variances, and so counts it twice. The variance that is needed
      is that of the case-by-case differences.
    section: sec-paired-comparison
  sd-for-standard-error:
    title: A standard deviation in place of a standard error
    explanation: >-
      The standard deviation says how much single cases vary. Their mean varies less, by a factor of
      the square root of their number.
    section: sec-score-standard-error
  standard-error-over-n:
    title: The result is the standard deviation over n, not over √n
    explanation: >-
      It is the variance of a mean that falls in proportion to n. The standard error is the root of
      that, so halving it takes four times as much data.
    section: sec-score-standard-error
  population-sd:
    title: The result is the one for a variance with the divisor n, not n − 1
    explanation: >-
      Values lie closer to their own mean than to the true one, and dividing by n − 1 makes up for it. The divisor
      is n if the squared deviations are simply averaged, or if `np.std` or `np.var` is called without `ddof=1`.
    section: sec-score-standard-error
  sample-size-linear:
    title: The number of days grows only in step with the precision
    explanation: >-
      A standard error falls with the square root of the number of cases. To make it ten times smaller
      you need a hundred times as many.
    section: sec-score-standard-error
  one-model-resampled:
    title: The result compares A on the resample with B on all the cases
    explanation: >-
      Both scores would change on a new test set, and mostly together. Holding one fixed leaves in the
      shared luck that pairing is meant to cancel.
    section: sec-paired-comparison
  resampled-mse-for-rmse:
    title: The replicates compare MSEs
    explanation: >-
      Each replicate must be the very statistic that you report. A gain in MSE is about twice the gain
      in RMSE, when both are small percentages.
    section: sec-score-bootstrap
  gain-as-fraction:
    title: A fraction in place of a percentage
    explanation: >-
      The comparison is right, but the result is 100 times too small. As a percentage, a gain of a quarter is 25,
      not 0.25.
    section: sec-paired-comparison
  tails-not-halved: {section: sec-score-bootstrap}
  percentile-given-fraction: {section: sec-score-bootstrap}
  mean-of-cluster-means:
    title: The result gives every cluster drawn the same weight
    explanation: >-
      Drawing whole clusters changes how the data are resampled, not what is measured. If the score is a
      mean over rows, a cluster with many rows counts for more in each replicate too.
    section: sec-dependent-errors
  original-count-kept:
    title: The result is each resample's total over the original number of rows
    explanation: >-
      Clusters differ in size, so resamples of them do too. Each mean needs the count of its own rows.
    section: sec-dependent-errors
  trains-on-future:
    title: The result is the one for training sets that include the future
    explanation: >-
      A training set may hold only rows from before its test block. No real forecast has the later ones, so a score
      that uses them describes an easier task than the one ahead.
    section: sec-leakage
  gap-ignored:
    title: Training runs right up to the test block
    explanation: >-
      If the latest outcomes are not yet known when a forecast is made, they must be left out of
      training in the backtest too.
    section: sec-leakage
  last-fold-dropped:
    title: The short last block was lost
    explanation: >-
      The rows left over at the end were never tested. In a time series they are the most recent ones,
      and often the most like the future.
    section: sec-leakage
  never-refitted:
    title: The result is the one for a training set that never grows
    explanation: >-
      A backtest should replay what you will really do, and here that is to refit on all that is known by then.
      Every fold has the first fold's training rows if their end does not move with the test block, or if the work
      is done once, before the loop.
    section: sec-leakage
  baseline-sees-test:
    title: The result is the score of each test block's own mean
    explanation: >-
      The mean of a test block is not known until the block is over. A baseline is a model like any other, and may
      use only the training rows. This result arises if the mean is taken over the test rows, or if their variance
      stands for the baseline's MSE.
    section: sec-leakage
  loss-arguments-swapped:
    title: The result is the best candidate for the loss with its arguments exchanged
    explanation: >-
      The truth comes first, and the forecast second. Squared and absolute error are the same both ways round, so
      they cannot show the difference. A loss that has two prices, or divides by the truth, does show it.
    section: sec-choosing-cost
  mix-left-squared:
    title: The MSE of the mix, without its root
    explanation: >-
      Slices are combined on the squared scale. One square root at the end brings the result back to
      the units of the target.
    section: sec-report-by-slice
  differences-unsigned:
    title: The differences lost their signs
    explanation: >-
      The losses are already sizes. The sign of their difference says which model won that case, and wins
      for one model must cancel wins for the other.
    section: sec-paired-comparison
  standard-error-from-all-cases:
    title: The standard error depends on cases that are still to come
    explanation: >-
      The spread and the count in a standard error both belong to the cases that were averaged. With few
      cases the interval should be wide, however many arrive later.
    section: sec-score-standard-error
  level-ignored:
    title: The interval is always the 95% one
    explanation: >-
      The 2.5% and 97.5% points suit one level only. Work out the tails from the level that was asked for.
    section: sec-score-bootstrap
  training-end-off-by-one:
    title: The training set ends one row off
    explanation: >-
      A range or slice stops just before its end. One row too many trains on an outcome that is not yet
      known, and one too few wastes the latest that is.
    section: sec-leakage

answers:
  clients:
    tolerance: 0.001
    wrong:
      - mistake: squared-score-for-linear-cost
        edit: {'"mae"': '"mse"'}
        examples: &choices ["(score_for_crane, score_for_cash, score_for_parts, score_for_repairs)"]
        illustration: {setting: "the number of errors of 1 that cost as much as one error of 6, at a fixed price per unit", wrong: 6**2, right: 6}
      - mistake: median-score-for-mean
        edit: {'"mse"': '"mae"'}
        examples: *choices
        illustration: &median {setting: "the forecast that scores best on the values 1, 2 and 12, when their mean is wanted", wrong: 2, right: 5}
      - mistake: median-score-for-mean
        edit: {'"poisson"': '"mae"'}
        examples: *choices
        illustration: *median
      - mistake: median-score-for-mean
        edit: {'"gamma"': '"mae"'}
        examples: *choices
        illustration: *median
      - mistake: percentage-score-for-mean
        edit: {'"gamma"': '"mape"'}
        examples: *choices
        illustration: &mape {setting: "the forecast that scores best on the values 1, 2 and 12, when their mean is wanted", wrong: 1, right: 5}
      - mistake: percentage-score-for-mean
        edit: {'"mse"': '"mape"'}
        examples: *choices
        illustration: *mape
      - mistake: score-undefined-on-data
        edit: {'"mse"': '"gamma"'}
        examples: *choices
        illustration: {setting: "the values −4, −1, 3 and 1, and ask how many can be scored", wrong: 2, right: 4}
      - mistake: score-undefined-on-data
        edit: {'"poisson"': '"gamma"'}
        examples: *choices
        illustration: {setting: "the counts 0, 0, 3 and 1, and ask how many can be scored", wrong: 2, right: 4}
      - mistake: score-undefined-on-data
        edit: {'"mse"': '"poisson"'}
        examples: *choices
        illustration: {setting: "the values −4, −1, 3 and 1, and ask how many can be scored", wrong: 2, right: 4}
      - mistake: score-undefined-on-data
        edit: {'"poisson"': '"mape"'}
        examples: *choices
        illustration: {setting: "the counts 0, 0, 3 and 1, and ask how many can be scored", wrong: 2, right: 4}
      - mistake: wrong-scale-of-errors
        edit: {'"poisson"': '"mse"'}
        examples: *choices
        illustration: {setting: "an error of 3, and ask whether it costs more at a truth of 4 than at a truth of 400", wrong: "False", right: "True"}
      - mistake: wrong-scale-of-errors
        edit: {'"gamma"': '"poisson"'}
        examples: *choices
        illustration: {setting: "the factor by which the loss grows when truth and forecast are ten times larger", wrong: 10, right: 1}
      - mistake: wrong-scale-of-errors
        edit: {'"gamma"': '"mse"'}
        examples: *choices
        illustration: {setting: "the factor by which the loss grows when truth and forecast are ten times larger", wrong: 100, right: 1}
      - mistake: cost-ratio-inverted
        then: florist_tau = buy / sell
        examples: [florist_tau]
        illustration: {setting: "τ when a unit too few costs 4 and a unit too many costs 1", wrong: 1 / 5, right: 4 / 5}
      - mistake: odds-for-level
        then: florist_tau = (sell - buy) / buy
        examples: [florist_tau]
        illustration: {setting: "τ when a unit too few costs 2 and a unit too many costs 3", wrong: 2 / 3, right: 2 / 5}
      - mistake: price-for-lost-margin
        then: florist_tau = sell / (sell + buy)
        examples: [florist_tau]
        illustration: {setting: "τ for an item bought at 1 and sold at 5", wrong: 5 / 6, right: 4 / 5}
    right:
      - then: score_for_crane, score_for_parts, florist_tau = score_for_crane.upper(), " " + score_for_parts.title(), round(florist_tau, 3)
    unnamed:
      - then: florist_tau = 0.5
      - then: score_for_crane = score_for_cash = score_for_parts = score_for_repairs = "mse"

  poisson:
    examples: ["poisson_deviance([3, 8, 1], [5, 2, 1.5])", "poisson_deviance([10, 2], [7, 9])"]
    wrong:
      - {mistake: deviance-halved, edit: {"2 * np.mean": "np.mean"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: deviance-log-term-only, edit: {" - y + p": ""}}
      - {mistake: log-base-ten, edit: {np.log: np.log10}}
      - {mistake: deviance-swapped, edit: {"y * np.log(ratio) - y + p": "-p * np.log(ratio) - p + y"}}
      - mistake: zero-count-nan
        edit: {"np.where(y > 0, y / p, 1)": "y / p"}
        examples: ["poisson_deviance([0, 3], [2, 4])"]
      - mistake: zero-counts-free
        edit: {"- y + p": "- y + p * (y > 0)"}
        examples: ["poisson_deviance([0, 3], [2, 4])"]
      - mistake: zero-counts-free
        edit: {"np.mean(y * np.log(ratio) - y + p)": "np.mean((y * np.log(ratio) - y + p)[y > 0])"}
        examples: ["poisson_deviance([0, 3], [2, 4])"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["poisson_deviance([1, 2, 4], np.array([[1], [2], [4]]))"]
    right:
      - |
        import math
        def poisson_deviance(y_true, y_pred):
            pairs = list(zip(np.ravel(y_true).tolist(), np.ravel(y_pred).tolist(), strict=True))
            if not pairs or not all(y >= 0 and p > 0 for y, p in pairs):
                raise ValueError("cannot score this")
            return sum(2 * p if y == 0 else 2 * (y * math.log(y / p) - y + p) for y, p in pairs) / len(pairs)
      - edit: {"np.where(y > 0, y / p, 1)": "np.maximum(y, 1e-12) / p"}
      - |
        from scipy.special import xlogy
        def poisson_deviance(y_true, y_pred):
            y, p = np.ravel(y_true).astype(float), np.ravel(y_pred).astype(float)
            if not (0 < len(y) == len(p) and y.min() >= 0 and p.min() > 0):
                raise ValueError("cannot score this")
            return np.mean(2 * (xlogy(y, y / p) - y + p))
    unnamed:
      - edit: {"- y + p": "+ y - p"}
    slips:
      - edit: {"(p <= 0)": "(p < 0)"}
      - edit: {"(y < 0)": "(y <= 0)"}

  gamma:
    examples: ["gamma_deviance([3, 8, 1], [5, 2, 1.5])", "gamma_deviance([10, 2], [7, 9])"]
    wrong:
      - {mistake: deviance-halved, edit: {"2 * np.mean": "np.mean"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: deviance-swapped, edit: {"ratio = y / p": "ratio = p / y"}}
      - {mistake: log-base-ten, edit: {np.log: np.log10}}
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["gamma_deviance([1, 2, 4], np.array([[1], [2], [4]]))"]
    right:
      - edit: {"ratio - 1 - np.log(ratio)": "(y - p) / p + np.log(p) - np.log(y)"}
    slips:
      - edit: {"(y <= 0).any() or (p <= 0).any()": "(y * p <= 0).any()"}
      - edit: {"truth.size != prediction.size or ": ""}

  scan:
    examples:
      - "scan(np.array([10, 20, 90]), lambda y, c: (y - c) ** 2, np.array([20, 45, 60]))"
      - "scan(np.array([10, 20, 90]), lambda y, c: abs(y - c), np.array([60, 45, 22]))"
    wrong:
      - {mistake: position-for-candidate, edit: {"grid[np.argmin(scores)]": "np.argmin(scores)"}}
      - {mistake: score-for-candidate, edit: {"grid[np.argmin(scores)]": "min(scores)"}}
      - mistake: loss-arguments-swapped
        edit: {"loss(y, c)": "loss(c, y)"}
        examples: ["scan(np.array([10, 20, 90]), lambda y, c: abs(y - c) / y, np.array([10, 20, 90]))"]
    right:
      - |
        def scan(y, loss, grid):
            return float(min(grid, key=lambda c: sum(loss(y, c))))
    unnamed:
      - edit: {np.argmin: np.argmax}
      - edit: {np.mean: np.median}

  best-over-truth:
    examples: ["best_over_truth([1, 2, 12])", "best_over_truth([3, 40, 6, 8])"]
    wrong:
      - {mistake: reweighting-keeps-mean, edit: {"1 / np.mean(1 / y)": "np.mean(y)"}}
      - {mistake: divisors-exchanged, edit: {"1 / np.mean(1 / y)": "np.sqrt(np.mean(y**2))"}}
    right:
      - |
        import statistics
        def best_over_truth(y):
            return statistics.harmonic_mean([float(value) for value in y])
    slips:
      - edit: {np.mean: np.sum}

  best-over-forecast:
    examples: ["best_over_forecast([1, 2, 12])", "best_over_forecast([3, 40, 6, 8])"]
    wrong:
      - {mistake: reweighting-keeps-mean, edit: {"np.sqrt(np.mean(y**2))": "np.mean(y)"}}
      - {mistake: divisors-exchanged, edit: {"np.sqrt(np.mean(y**2))": "1 / np.mean(1 / y)"}}
    right:
      - edit: {"np.sqrt(np.mean(y**2))": "np.hypot(y.mean(), y.std())"}
    unnamed:
      - edit: {"np.sqrt(np.mean(y**2))": "np.sum(y**2) / np.sum(y)"}
    slips:
      - edit: {np.sqrt: ""}
      - edit: {np.mean: np.sum}

  rmse-for-mix:
    examples:
      - "rmse_for_mix([5, 5, 9], [4, 7, 2], ['a', 'a', 'b'], {'a': 0.2, 'b': 0.8})"
      - "rmse_for_mix([1, 8, 3, 6], [4, 0, 2, 6], ['b', 'a', 'b', 'b'], {'a': 0.6, 'b': 0.4})"
    wrong:
      - {mistake: mean-of-rmses, edit: {"== name])": "== name]) ** 0.5", "total**0.5": "total"}}
      - {mistake: shares-as-row-weights, edit: {"total**0.5": "np.average(squares, weights=[shares[name] for name in groups]) ** 0.5"}}
      - {mistake: shares-as-row-weights, edit: {np.mean: np.sum}}
      - {mistake: mix-left-squared, edit: {"total**0.5": "total"}}
      - {mistake: mix-ignored, edit: {"total**0.5": "squares.mean() ** 0.5"}}
    right:
      - |
        def rmse_for_mix(y_true, y_pred, groups, shares):
            names = list(groups)
            return sum((y - p) ** 2 * shares[g] / names.count(g) for y, p, g in zip(y_true, y_pred, names)) ** 0.5
      - |
        import pandas as pd
        def rmse_for_mix(y_true, y_pred, groups, shares):
            by_group = pd.Series(np.subtract(y_true, y_pred) ** 2).groupby(np.array(groups)).mean()
            return np.sqrt((by_group * pd.Series(shares)).sum())
    slips:
      - edit: {"shares.items()": "zip(np.unique(groups), shares.values())"}
      - edit: {"groups = np.asarray(groups)": "pass"}

  folds-disagree:
    right:
      - then: fold_rmses_a, fold_rmses_b = np.array(fold_rmses_a), tuple(map(float, fold_rmses_b[::-1]))
    unnamed:
      - "fold_rmses_a = [4, 4, 4, 4]; fold_rmses_b = [1, 1, 1, 12]"
      - "fold_rmses_a = [1, 1, 1, 20]; fold_rmses_b = [2, 2, 2, 2]"
      - "fold_rmses_a = [10, 10, 10, 10]; fold_rmses_b = [1, 12, 12, 12]"
    slips:
      - then: fold_rmses_b = [1] + [steady + 1] * 3

  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: gap-reversed
        then: hand_gap = -hand_gap
        examples: [hand_gap]
        illustration: {setting: "the gap when A's MAE is 12 and B's is 7", wrong: 7 - 12, right: 12 - 7}
      - mistake: differences-unsigned
        then: hand_gap = np.mean(np.abs(day_gaps))
        examples: [hand_gap]
        illustration: {setting: "the gap between errors (9, 2) and (3, 4)", wrong: 4, right: 2}
      - mistake: unpaired-standard-error
        then: hand_se = np.sqrt(np.var(breakfast_errors(student_id), axis=1, ddof=1).sum() / 5)
        examples: [hand_se]
        illustration: {setting: "the standard error of the gap between errors (3, 27) and (2, 12)", wrong: 13, right: 7}
      - mistake: sd-for-standard-error
        then: hand_se = np.std(day_gaps, ddof=1)
        examples: [hand_se]
        illustration: {setting: "the standard error of the mean of 1, 1, 1 and 9", wrong: 4, right: 2}
      - mistake: standard-error-over-n
        then: hand_se = np.std(day_gaps, ddof=1) / 5
        examples: [hand_se]
        illustration: {setting: "the standard error of the mean of 1, 1, 1 and 9", wrong: 1, right: 2}
      - mistake: population-sd
        then: hand_se = np.std(day_gaps) / 5**0.5
        examples: [hand_se]
        illustration: {setting: "the standard error of the mean of 1, 1, 1 and 9", wrong: 3**0.5, right: 2}
      - mistake: sample-size-linear
        then: hand_days = np.ceil(5 * hand_se / 0.25)
        examples: [hand_days]
        illustration: {setting: "the days needed to bring a standard error from 3 to 1, starting from 10 days", wrong: 30, right: 90}
    right:
      - then: hand_se = round(hand_se, 3); hand_days = int(np.ceil(5 * (hand_se / 0.25) ** 2))
    unnamed:
      - then: hand_days += 5
    slips:
      - then: hand_days -= 5
      - then: hand_se = np.std(day_gaps, ddof=1) / 2; hand_days = 80 * hand_se**2

  gain-replicates:
    examples:
      - "gain_replicates([5, 9, 2], [4, 12, 2], [7, 5, 3], np.array([[0, 0, 1], [2, 1, 1]]))"
      - "gain_replicates([1, 0, 6, 4], [3, 5, 6, 3], [2, 2, 9, 0], np.array([[3, 1, 3, 0]]))"
    wrong:
      - {mistake: gap-reversed, edit: {"rmse_a / rmse_b": "rmse_b / rmse_a"}}
      - {mistake: gap-reversed, edit: {"1 - rmse_a / rmse_b": "rmse_a / rmse_b - 1"}}
      - {mistake: repeated-draws-dropped, edit: {"in resamples": "in map(np.unique, resamples)"}}
      - {mistake: one-model-resampled, edit: {"y[rows] - b[rows]": "y - b"}}
      - {mistake: resampled-mse-for-rmse, edit: {np.sqrt: ""}}
      - {mistake: gain-as-fraction, edit: {"100 * ": ""}}
    right:
      - |
        def gain_replicates(y_true, pred_a, pred_b, resamples):
            score = lambda p: np.sqrt((np.subtract(y_true, p)[resamples] ** 2).mean(axis=1))
            return 100 * (score(pred_b) - score(pred_a)) / score(pred_b)
    unnamed:
      - edit: {"y[rows]": "y"}
      - edit: {"return gains": "return sorted(gains)"}
    slips:
      - edit: {"np.array([y_true, pred_a, pred_b], dtype=float)": "y_true, pred_a, pred_b"}
      - edit: {"100 * (1 - rmse_a / rmse_b)": "round(100 * (1 - rmse_a / rmse_b), 2)"}

  percentile-interval:
    examples: ["percentile_interval(np.arange(101), 0.9)", "percentile_interval([7, 1, 30, 4, 2, 11], 0.6)"]
    wrong:
      - {mistake: tails-not-halved, edit: {"(1 - level) / 2": "1 - level"}}
      - {mistake: level-ignored, edit: {"(1 - level) / 2": "0.025"}}
      - {mistake: percentile-given-fraction, edit: {np.quantile: np.percentile}}
    right:
      - |
        def percentile_interval(replicates, level):
            return np.percentile(sorted(replicates), [50 * (1 - level), 50 * (1 + level)])
    unnamed:
      - edit: {"return low, high": "return 2 * np.mean(replicates) - high, 2 * np.mean(replicates) - low"}

  patient-replicates:
    examples:
      - "patient_replicates([1, 9, 3, 20], [7, 4, 7, 5], np.array([[7, 7, 4], [5, 4, 5]]))"
      - "patient_replicates([2, 6, 1, 12, 5], [1, 1, 1, 2, 3], np.array([[2, 1, 2]]))"
    wrong:
      - {mistake: repeated-draws-dropped, edit: {"in chosen": "in set(chosen)"}}
      - {mistake: mean-of-cluster-means, edit: {"np.concatenate(visits)": "[own.mean() for own in visits]"}}
      - {mistake: original-count-kept, edit: {"np.mean(np.concatenate(visits))": "np.sum(np.concatenate(visits)) / len(losses)"}}
    right:
      - |
        def patient_replicates(losses, patients, draws):
            by_patient = {}
            for loss, patient in zip(losses, patients):
                by_patient.setdefault(patient, []).append(loss)
            return np.array([np.mean(sum((by_patient[p] for p in row), [])) for row in draws])
    unnamed:
      - edit: {"np.mean(np.concatenate(visits))": "np.sum(np.concatenate(visits)) / len(chosen)"}

  time-folds:
    examples:
      - "[(list(train), list(test)) for train, test in time_folds(8, 3, 2, 1)]"
      - "[(list(train), list(test)) for train, test in time_folds(9, 4, 3, 2)]"
    wrong:
      - {mistake: gap-ignored, edit: {"start - gap": "start"}}
      - {mistake: training-end-off-by-one, edit: {"start - gap": "start - gap + 1"}}
      - {mistake: training-end-off-by-one, edit: {"start - gap": "start - gap - 1"}}
      - {mistake: last-fold-dropped, edit: {"range(first, n, size)": "range(first, n - size + 1, size)"}}
      - {mistake: never-refitted, edit: {"start - gap": "first - gap"}}
      - {mistake: trains-on-future, edit: {"list(range(start - gap))": "list(range(start - gap)) + list(range(start + size, n))"}}
    right:
      - |
        def time_folds(n, first, size, gap):
            return [(range(start - gap), range(n)[start : start + size]) for start in range(first, n, size)]
      - |
        def time_folds(n, first, size, gap):
            blocks = np.split(np.arange(n), np.arange(first, n, size))[1:]
            return [[np.arange(block[0] - gap), block] for block in blocks]
    unnamed:
      - edit: {"range(start - gap)": "range(start - first, start - gap)"}
      - edit: {"range(start - gap)": "range(start)", "range(start, min(start + size, n))": "range(start + gap, min(start + gap + size, n))"}
    slips:
      - edit: {"min(start + size, n)": "start + size"}

  wind-scores:
    tolerance: 0.001
    wrong:
      - mistake: mean-of-rmses
        then: line_rmse, baseline_rmse = [np.mean([np.mean(r**2) ** 0.5 for r in folds]) for folds in (line_errors, baseline_errors)]
        examples: [line_rmse]
        illustration: {setting: "two folds of one size with RMSEs 1 and 7", wrong: 4, right: 5}
      - mistake: trains-on-future
        edit: {"slice(0, start)": "slice(None)"}
        examples: [line_rmse, baseline_rmse]
        illustration: {setting: "the mean that is used to forecast the third of the values 2, 4 and 12", wrong: 6, right: 3}
      - mistake: never-refitted
        edit: {"slice(0, start)": "slice(0, first)"}
        examples: [line_rmse, baseline_rmse]
        illustration: {setting: "the mean that is used to forecast the value after 2, 4 and 12, when the first fold trained on 2 and 4", wrong: 3, right: 6}
      - mistake: baseline-sees-test
        edit: {"np.mean(after[past])": "np.mean(after[block])"}
        examples: [baseline_rmse]
        illustration: {setting: "the baseline for training values 2 and 4 and test values 8 and 12", wrong: 10, right: 3}
    right:
      - then: line_rmse, baseline_rmse = round(float(line_rmse), 3), round(float(baseline_rmse), 3)
    slips:
      - then: line_rmse = line_rmse**2

  plot-running-gap:
    wrong:
      - mistake: gap-reversed
        edit: {"a[:k] - b[:k]": "b[:k] - a[:k]"}
        examples: &heights  # the second tells all the cases from k + 1 of them
          - "heights_at(3, plot_running_gap, [3, 12, 8, 20], [1, 7, 9, 4])"
          - "heights_at(4, plot_running_gap, [6, 15, 4, 9, 22, 3, 12], [2, 8, 7, 3, 10, 9, 1])"
      - {mistake: differences-unsigned, edit: {"a[:k] - b[:k]": "abs(a[:k] - b[:k])"}, examples: *heights}
      - {mistake: standard-error-from-all-cases, edit: {"np.sqrt(counts)": "np.sqrt(len(a))"}, examples: *heights}
      - {mistake: standard-error-from-all-cases, edit: {"np.std(a[:k] - b[:k], ddof=1)": "np.std(a - b, ddof=1)"}, examples: *heights}
      - {mistake: population-sd, edit: {", ddof=1": ""}, examples: *heights}
      - {mistake: sd-for-standard-error, edit: {" / np.sqrt(counts)": ""}, examples: *heights}
      - {mistake: unpaired-standard-error, edit: {"np.std(a[:k] - b[:k], ddof=1)": "np.hypot(a[:k].std(ddof=1), b[:k].std(ddof=1))"}, examples: *heights}
    right:
      - |
        import statistics
        def plot_running_gap(losses_a, losses_b):
            d = [float(a - b) for a, b in zip(losses_a, losses_b)]
            ks = range(2, len(d) + 1)
            ends = [[statistics.mean(d[:k]) + z * statistics.stdev(d[:k]) / k**0.5 for k in ks] for z in (-1.96, 1.96)]
            plt.fill_between(ks, *ends, alpha=0.2)
            plt.axhline(0)
            plt.plot(ks, np.transpose(ends))
            plt.plot(range(1, len(d) + 1), np.cumsum(d) / np.arange(1, len(d) + 1))
            plt.xlabel("k")
            plt.ylabel("gap")
            return plt.gca()
    unnamed:
      - edit: {"1.96 * ": ""}
      - edit: {"1.96": "2"}
