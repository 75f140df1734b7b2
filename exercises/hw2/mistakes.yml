mistakes:
  single-median:
    title: The midpoint is not the only minimiser
    explanation: >-
      With an even number of values, every constant between the two middle ones has the same MAE.
      `np.median` returns the midpoint of that stretch by convention; the rest of it is just as good.
    section: sec-median-interval
  middle-off-by-one:
    title: The accepted constants reach one place too high in the sorted data
    explanation: >-
      The best constants run from the lower middle value to the upper one, and with an odd count those are the same
      value. Positions come out too high if, for example, they count from 1, since Python counts from 0. On a list
      of three values and on a list of four, check that as many remain on the left as on the right.
    section: sec-median-interval
  sum-for-mean: {section: sec-best-constant}
  highest-score:
    title: The result is the candidate with the highest score
    explanation: >-
      These scores measure error, so the best candidate has the lowest. This happens if a maximum is taken, if a
      comparison points the other way, or if the scores have their sign changed.
    section: sec-grid-scan
  residual-sign: {section: sec-best-constant}
  sign-dropped-before-loss:
    title: The result is the best candidate when the residuals lose their signs
    explanation: >-
      The sign tells the loss whether a prediction was too high or too low. If an absolute value comes before the
      loss, every error looks like a prediction that was too low. That is harmless only when the loss penalises both
      directions alike.
    section: sec-best-constant
  stops-at-first-dip:
    title: The result is the first local minimum, not the lowest score
    explanation: >-
      A later candidate can score lower even after the scores have risen. Stopping at the first rise is safe only
      for a curve with a single minimum, scanned in order. A grid scan assumes neither, so it compares all the
      candidates.
    section: sec-grid-scan
  formula-for-scan:
    title: The result is the exact minimiser, which is not a candidate
    explanation: >-
      The exact minimiser falls between two candidates. A formula, an optimiser or another grid can reach it, but a
      scan of `GRID` cannot. The scan is meant to be an independent check on the theory, so its result has to be one
      of those candidates.
    section: sec-grid-scan
  ties-ignored:
    title: Values equal to the constant add nothing to the result
    explanation: >-
      An absolute value has slope −1 on one side of its corner and +1 on the other, so these tied values are what
      makes the two slopes differ. They drop out if only the values strictly below and strictly above are counted,
      if `np.sign` gives them 0, or if the two sides are averaged.
    section: sec-subgradients
  ties-counted-once:
    title: The result counts all the values equal to the constant as one
    explanation: >-
      Each value that equals the constant adds its own −1/n to the slope on the left and +1/n to the slope on the right.
      Count how many there are.
    section: sec-subgradients
  mse-for-rmse:
    title: A curve shows the MSE, not the RMSE
    explanation: >-
      The two have their lowest point at the same constant, but MSE is in squared units and cannot share
      an axis with MAE.
    section: sec-best-constant
  groups-ignored:
    title: The result matches one constant for all the groups
    explanation: >-
      The total loss is a sum over groups, and each group's constant appears only in its own part. So
      each is fitted on that group's values alone.
    section: sec-conditional
  fitted-on-test-data:
    title: The scores match constants fitted on all four years, 2015 included
    explanation: >-
      A forecast may use only what was known beforehand. Constants that are fitted partly on the test days move
      towards them, so their score tends to be better than a real forecast's. This happens if the fit gets all the
      data, or if the condition on the year lets 2015 in.
    section: sec-train-and-score
  ratio-of-totals:
    title: The multiplier makes the totals match
    explanation: >-
      Making the residuals sum to zero minimises squared error for an added constant. A multiplier moves large
      predictions more than small ones, so setting the derivative to zero gives another condition. You get this
      result from a ratio of sums or of means, or if each term of the derivative loses its factor p.
    section: sec-mean-minimises
  unweighted-ratios:
    title: The result is a plain mean or median of the ratios
    explanation: >-
      A change of multiplier moves a large prediction further than a small one, so its ratio matters more to the
      score. With equal weights on the ratios, that difference is lost.
    section: sec-subgradients
  worst-case-as-average:
    title: Neither the mean nor the median is best for a worst-case cost
    explanation: >-
      Mean and median each minimise a sum over all the points. A cost that is set by the single largest
      error is not such a sum, and has its own best constant.
    section: sec-best-constant
  one-candidate-for-both:
    title: The answer for MAE is the best candidate for MSE
    explanation: >-
      The two scores are lowest at different constants: MSE at the mean, and MAE at a median. This happens if the
      scan for MAE squares the errors or averages them before dropping their signs, if the MSE scores pick its
      candidate, or if the two answers change places.
    section: sec-grid-scan
  follows-the-mean:
    title: The result is the candidate nearest the mean, even for absolute loss
    explanation: >-
      The mean is best for squared loss, and other losses have other best constants. This happens if the residuals
      are averaged before the loss is applied, so that they cancel, or if squared error or the mean itself is used
      whatever `loss` is. Apply the given loss to each residual, and only then average.
    section: sec-best-constant

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: single-median
        then: mae_interval = (np.median(in_order),) * 2
        examples: [mae_interval]
        illustration: {setting: "the best constants for MAE on 1, 3, 7 and 21", wrong: "(5, 5)", right: "(3, 7)"}
      - mistake: unsorted-median
        then: mae_interval = sorted(clinic_waits(student_id)[2:4])
        examples: [mae_interval]
        illustration: {setting: "the best constants for MAE on 3, 1, 21 and 7", wrong: "(1, 21)", right: "(3, 7)"}
      - mistake: median-for-mean
        then: best_for_mse = np.median(in_order)
        examples: [best_for_mse]
        illustration: {setting: "the best constant for MSE on 1, 3, 7 and 21", wrong: (3 + 7) / 2, right: 32 / 4}
      - mistake: score-for-candidate
        then: best_for_mse = np.var(in_order)
        examples: [best_for_mse]
        illustration: {setting: "the best constant for MSE on 1, 3, 7 and 21", wrong: (49 + 25 + 1 + 169) / 4, right: 32 / 4}
      - mistake: sum-for-mean
        then: smallest_mae *= 6
        examples: [smallest_mae]
        illustration: {setting: "the smallest MAE on 1, 3, 7 and 21", wrong: 2 + 0 + 4 + 18, right: 24 / 4}
      - mistake: mean-for-median
        then: smallest_mae = np.mean(np.abs(np.array(in_order) - best_for_mse))
        examples: [smallest_mae]
        illustration: {setting: "the smallest MAE on 1, 3, 7 and 21", wrong: (7 + 5 + 1 + 13) / 4, right: 24 / 4}
    right:
      - then: smallest_mae = round(smallest_mae, 3); mae_interval = np.array(mae_interval)
    unnamed:
      - then: mae_interval = (in_order[1], in_order[4])
      - then: mae_interval = (in_order[0], in_order[5])

  grid-argmin:
    examples:
      - "grid_argmin(np.abs, [11, 23, 80], [10, 25, 40, 55])"
      - "grid_argmin(np.square, [2, 9, 4], [7.5, 1.5, 3.5, 5.5])"
    wrong:
      - {mistake: position-for-candidate, edit: {"candidates[int(np.argmin(scores))]": "np.argmin(scores)"}}
      - {mistake: score-for-candidate, edit: {"candidates[int(np.argmin(scores))]": "min(scores)"}}
      - {mistake: follows-the-mean, edit: {"np.mean(loss(y - c))": "loss(np.mean(y - c))"}}
      - {mistake: highest-score, edit: {np.argmin: np.argmax}}
      - mistake: residual-sign
        edit: {"y - c": "c - y"}
        examples: ["grid_argmin(lambda r: np.maximum(9 * r, -r), [1, 5, 8], [1, 5, 8])"]
      - mistake: sign-dropped-before-loss
        edit: {"y - c": "np.abs(y - c)"}
        examples:
          - "grid_argmin(lambda r: np.maximum(9 * r, -r), [1, 5, 30], [1, 5, 12, 30])"
          - "grid_argmin(lambda r: np.maximum(r, 0) ** 2 - np.minimum(r, 0), [1, 5, 30], [1, 5, 12, 30])"
      - mistake: stops-at-first-dip
        edit: {"int(np.argmin(scores))": "int(np.argmax(np.diff([*scores, np.inf]) > 0))"}
        examples: ["grid_argmin(lambda r: np.minimum(abs(r), 1), [0, 9, 9], [-2, 0, 5, 9])"]
    right:
      - |
        def grid_argmin(loss, y, candidates):
            return min(reversed(candidates), key=lambda c: loss(np.array(y) - c).sum())
      - |
        def grid_argmin(loss, y, candidates):
            table = loss(np.subtract.outer(y, candidates))
            return np.asarray(candidates)[table.mean(axis=0).argmin()]
    unnamed:
      - |
        def grid_argmin(loss, y, candidates):
            return np.mean(y)
      - edit: {"np.asarray(y, dtype=float)": "np.asarray(y)", "y - c": "y - np.full_like(y, c)"}
    slips:
      - edit: {"np.argmin(scores)": "np.argmin(np.minimum(scores, 1e9))"}

  scan:
    tolerance: 0.0001
    wrong:
      - mistake: formula-for-scan
        then: grid_best_mse = np.mean(READINGS)
        examples: [grid_best_mse]
        illustration: {setting: "the values 1 and 4.4, with whole numbers as candidates", wrong: 5.4 / 2, right: 3}
      - mistake: position-for-candidate
        then: grid_best_mse = np.argmin(mse_curve)
        examples: [grid_best_mse]
        illustration: {setting: "the values 16 and 24, with candidates 10, 20 and 30", wrong: 1, right: 20}
      - mistake: score-for-candidate
        then: grid_best_mse = mse_curve.min()
        examples: [grid_best_mse]
        illustration: {setting: "the values 17 and 23, with candidates 10, 20 and 30", wrong: 3**2, right: 20}
      - mistake: one-candidate-for-both
        then: grid_best_mae = grid_best_mse
        examples: [grid_best_mae]
        illustration: {setting: "the best candidate for MAE on 1, 2 and 9", wrong: 12 / 3, right: 2}
    right:
      - then: grid_best_mae = round(GRID[mae_curve < mae_curve.min() + 1e-12][-1], 4)
    unnamed:
      - then: grid_best_mae = GRID[0]

  scan-is-right:
    examples:
      - "[bool(scan_is_right([9, 1, 40, 3], found, 0.5)) for found in (1, 2.75, 4, 6, 9.25, 13, 20, 40)]"
      - "[bool(scan_is_right([30, 2, 7], found, 0.5)) for found in (2, 7, 13, 30)]"
    wrong:
      - {mistake: single-median, edit: {"low - step <= found <= high + step": "abs(found - np.median(y)) <= step"}}
      - {mistake: unsorted-median, edit: {"np.sort(y)": "y"}}
      - {mistake: mean-for-median, edit: {"low - step <= found <= high + step": "abs(found - np.mean(y)) <= step"}}
      - {mistake: middle-off-by-one, edit: {"ordered[(len(y) - 1) // 2], ordered[len(y) // 2]": "ordered[len(y) // 2], ordered[len(y) // 2 + 1]"}}
    right:
      - |
        def scan_is_right(y, found, step):
            y = np.asarray(y)
            return 2 * np.sum(y < found - step) <= len(y) and 2 * np.sum(y > found + step) <= len(y)
    unnamed:
      - edit: {"low - step <= found <= high + step": "True"}
      - edit: {"low - step <= found <= high + step": "min(abs(found - low), abs(found - high)) <= step"}
      - edit: {"low - step <= found <= high + step": "low <= found <= high"}

  mae-slopes:
    examples: ["mae_slopes([1, 4, 4, 6, 9], 4)", "mae_slopes([7, 2, 5], 6)", "mae_slopes([7, 2, 5], 7)"]
    wrong:
      - {mistake: ties-ignored, edit: {"np.sum(y == c)": "0"}}
      - {mistake: sum-for-mean, edit: {" / len(y)": ""}}
      - {mistake: gradient-sign, edit: {"(below - tied - above)": "(above + tied - below)", "(below + tied - above)": "(above - tied - below)"}}
      - {mistake: gradient-sign, edit: {"below, tied, above =": "above, tied, below ="}}
      - {mistake: ties-counted-once, edit: {"np.sum(y == c)": "int(c in y)"}}
    right:
      - |
        def mae_slopes(y, c):
            return [2 * sum(v < c for v in y) / len(y) - 1, 2 * sum(v <= c for v in y) / len(y) - 1]
    unnamed:
      - |
        def mae_slopes(y, c):
            score = lambda constant: np.mean(np.abs(np.array(y) - constant))
            return (score(c) - score(c - 1e-7)) / 1e-7, (score(c + 1e-7) - score(c)) / 1e-7
    slips:
      - edit: {"(below + tied - above)": "(below - tied - above)"}
      - edit: {"y = np.asarray(y)": "pass"}

  plot-valleys:
    wrong:
      - mistake: mse-for-rmse
        edit: {np.sqrt: ""}
        examples: &second-curve ["drawn(plot_valleys, np.array([0.0, 6]), np.array([1.0, 3])).curves[1]"]
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}, examples: *second-curve}
    right:
      - |
        def plot_valleys(y, candidates):
            figure, axes = plt.subplots()
            axes.axvline(np.mean(y), color="grey")
            axes.scatter(candidates, [np.sqrt(np.mean((np.array(y) - c) ** 2)) for c in candidates], label="RMSE")
            axes.scatter(candidates, [np.mean(abs(np.array(y) - c)) for c in candidates], label="MAE")
            axes.set_xlabel("c")
            axes.set_ylabel("score")
            axes.legend()
            return figure, axes
    slips:
      - edit: {'xlabel="Constant prediction", ': ""}
      - edit: {'label="MAE"': 'label="root mean square"', 'label="RMSE"': 'label="mean absolute"'}

  fit-groups:
    examples:
      - "fit_groups([1, 2, 1, 1], [3, 10, 20, 1], 'mae')"
      - "fit_groups([1, 2, 1, 1], [3, 10, 20, 1], 'mse')"
    wrong:
      - {mistake: mean-for-median, edit: {np.median: np.mean}}
      - {mistake: median-for-mean, edit: {np.mean: np.median}}
      - {mistake: groups-ignored, edit: {"y[groups == label]": "y"}}
      - {mistake: unsorted-median, edit: {np.median: "lambda values: values[len(values) // 2]"}}
    right:
      - |
        import statistics
        from collections import defaultdict
        def fit_groups(groups, y, metric):
            members = defaultdict(list)
            for label, value in zip(groups, y):
                members[label].append(float(value))
            centre = statistics.fmean if metric == "mse" else statistics.median_low
            return {label: centre(values) for label, values in members.items()}
    unnamed:
      - edit: {"centre(y[groups == label])": "centre(np.unique(y[groups == label]))"}
      - edit: {"centre(y[groups == label])": "int(centre(y[groups == label]))"}

  rain-scores:
    tolerance: 0.001
    wrong:
      - mistake: fitted-on-test-data
        edit: {"YEAR < 2015": "YEAR <= 2015"}
        examples: [mse_model_scores]
        illustration: {setting: "the residual of a mean fitted on 2 and 4, when the test value is 9", wrong: 9 - 15 / 3, right: 9 - 6 / 2}
      - mistake: groups-ignored
        edit: {"train & (MONTH == month)": "train"}
        examples: [mse_model_scores]
        illustration: {setting: "the forecast for a month that had 2 and 4, when another had 12", wrong: 18 / 3, right: 6 / 2}
      - mistake: mean-for-median
        edit: {np.median: np.mean}
        examples: [mae_model_scores]
        illustration: {setting: "the best forecast for MAE when a month had 0, 0 and 9", wrong: 9 / 3, right: 0}
    right:
      - then: mae_model_scores = np.round(mae_model_scores, 3)
    unnamed:
      - edit: {"np.sqrt(np.mean(residuals**2))": "np.std(residuals)"}

  weighted-median:
    examples:
      - "weighted_median([9, 1, 4], [5, 2, 1])"
      - "weighted_median([3, 8, 1, 6, 2], [1, 1, 9, 2, 2])"
      - "weighted_median([7, 2, 5, 4], [2, 1, 1.5, 1])"
      - "weighted_median([6, 2, 4], [1, 1, 1])"
    wrong:
      - {mistake: unsorted-median, edit: {"np.argsort(values)": "np.arange(len(values))"}}
    right:
      - |
        def weighted_median(values, weights):
            return min(values, key=lambda c: sum(w * abs(v - c) for v, w in zip(values, weights)))
    unnamed:
      - edit: {"np.asarray(weights)[order]": "weights"}
      - "def weighted_median(values, weights): return np.median(values)"

  best-multiplier:
    wrong:
      - mistake: unweighted-ratios
        edit: {"np.cumsum(p[order])": "np.arange(1, len(p) + 1)"}
        examples:
          - "best_multiplier([1, 2, 30], [1, 1, 10], 'mae')"
          - "best_multiplier([7, 9, 5], [2, 9, 1], 'mae')"
          - "best_multiplier([8, 6, 20], [1, 6, 4], 'mae')"
      - mistake: unweighted-ratios
        edit: {"(y @ p) / (p @ p)": "np.mean(y / p)"}
        examples: ["best_multiplier([1, 2, 30], [1, 1, 10], 'mse')", "best_multiplier([7, 9, 5], [2, 9, 1], 'mse')"]
      - mistake: ratio-of-totals
        edit: {"(y @ p) / (p @ p)": "y.sum() / p.sum()"}
        examples: ["best_multiplier([1, 2, 30], [1, 1, 10], 'mse')", "best_multiplier([7, 9, 5], [2, 9, 1], 'mse')"]
    right:
      - |
        def best_multiplier(y, p, metric):
            y, p = np.array(y), np.array(p)
            if metric == "mae":
                return min(y / p, key=lambda a: np.abs(y - a * p).sum())
            return np.linalg.lstsq(p[:, None], y, rcond=None)[0]
    unnamed:
      - edit: {"(y @ p) / (p @ p)": "(y @ y) / (y @ p)"}
      - edit: {"np.cumsum(p[order])": "np.cumsum(p)"}

  which-constant:
    wrong:
      - mistake: mean-for-median
        edit: {'"median"': '"mean"'}
        examples: &choices ["(kiosk_site, daily_rain, mast_site)"]
        illustration: {setting: "the total walk from homes at 0, 1 and 11 km", wrong: 4 + 3 + 7, right: 1 + 0 + 10}
      - mistake: median-for-mean
        edit: {'"mean"': '"median"'}
        examples: *choices
        illustration: {setting: "three times the median, and three times the mean, of 0, 1 and 11, whose total is 12", wrong: 3 * 1, right: 12}
      - mistake: worst-case-as-average
        edit: {'"neither"': '"mean"'}
        examples: *choices
        illustration: {setting: "the longest walk from homes at 0, 1 and 11 km, to their mean and to the best site", wrong: 11 - 4, right: 11 / 2}
      - mistake: worst-case-as-average
        edit: {'"neither"': '"median"'}
        examples: *choices
        illustration: {setting: "the longest walk from homes at 0, 1 and 11 km, to their median and to the best site", wrong: 11 - 1, right: 11 / 2}
    right:
      - then: kiosk_site, daily_rain = kiosk_site.title(), daily_rain.upper() + " "
    unnamed:
      - kiosk_site = daily_rain = mast_site = "mean"

  lopsided:
    right:
      - then: lopsided = np.array([-10**9, *range(middle - 5, middle + 7)])
    slips:
      - then: lopsided = [middle] * 19 + [5000]
      - then: lopsided = [*range(middle - 4, middle + 4), 10**6]
    unnamed:
      - lopsided = [1, 2, 3, 4, 5]
