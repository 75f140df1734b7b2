mistakes:
  future-reading:
    title: A feature is not known in time
    explanation: >-
      This feature needs a reading that arrives after the decision. It looks fine in a finished table, where
      past and future sit side by side, and improves the score in a way that real use cannot repeat.
    section: sec-case-leakage
  summary-of-all-data:
    title: A summary includes the days to be forecast
    explanation: >-
      An average over the whole data set has the later targets inside it. Anything that is estimated, even a
      mean, may use only what was known at the time.
    section: sec-case-leakage
  answers-inverted:
    title: Every answer is the opposite of the right one
    explanation: >-
      `True` says that a feature is known at midnight, so that the forecast may use it. All six answers turn round if
      `True` is given to the features that leak.
    section: sec-case-leakage
  past-refused:
    title: This feature is already known at the decision
    explanation: >-
      A feature leaks only if it is not yet known when the decision is made. The calendar, and whatever was recorded
      before the decision, would be at hand in real use, whichever part of the split it falls in.
    section: sec-case-leakage
  same-day-features:
    title: The result comes from a fit of each low on its own day's readings
    explanation: >-
      A row of the table is complete only when its day is over. Such a fit learns how to describe a day that has
      already happened, and not how one day leads to the next. The rows in the fit must be one day earlier than
      their targets.
    section: sec-case-leakage
  fitted-on-later-days:
    title: The fit used days that it is scored on
    explanation: >-
      At least one target from after the training period went into the coefficients. The later forecasts have
      then seen part of their own answers.
    section: sec-case-split
  forecast-a-day-late:
    title: The forecasts are shifted by a day
    explanation: >-
      The fit is right, but each forecast is made from the row of the day that it is scored on. It is really
      the forecast for the day after.
    section: sec-case-leakage
  no-intercept: {section: sec-case-models}
  baseline-ignores-season:
    title: The baseline is one constant
    explanation: >-
      Any model beats a constant just by knowing the cycle of the day or the year. A fair baseline already knows
      what everybody knows. Every month gets the overall mean if the lows are not selected by month, or if the
      look-up never finds a month.
    section: sec-case-baselines
  median-for-mean: {section: sec-case-models}
  no-fallback:
    title: An unseen month gets no real forecast
    explanation: >-
      A baseline needs a sensible answer for every case that it will be scored on. For a month with no training
      days, a mean of no values gives NaN, an array of zeros gives 0, and a look-up in a dict raises an error. None
      of these is a forecast.
    section: sec-case-baselines
  mean-of-group-means:
    title: An unseen month gets the mean of the monthly means
    explanation: >-
      Averaging the groups' means lets a group of one day count as much as a group of sixty. The mean of all
      the days weighs each day once.
    section: sec-pooling
  skill-from-rmse:
    title: The result is the skill under RMSE, not under MSE
    explanation: >-
      A skill score depends on the metric inside it. A root, whether of each MSE or of their ratio, brings that
      ratio closer to 1, so the same forecasts get a skill that is closer to 0.
    section: sec-case-baselines
  skill-against-mean:
    title: The result is R², the skill against the mean of the targets
    explanation: >-
      R² gives credit for following the seasons. Skill against a forecast that already follows them is a much harder
      test, and divides by that forecast's MSE, not by the variance of the targets.
    section: sec-case-baselines
  skill-upside-down:
    title: The result is the baseline's skill against the model
    explanation: >-
      Skill is the share of the baseline's error that the model removes, so the baseline's error is the one to
      divide by. This result arises if the two errors change places, or if the model's error minus the baseline's is
      divided by the model's.
    section: sec-case-baselines
  ratio-for-skill:
    title: The result is the ratio of the errors, not the skill
    explanation: >-
      That ratio is the share of the baseline's error that remains, and is 0 for a perfect forecast. Skill is
      the share that has gone.
    section: sec-case-baselines
  skill-clipped:
    title: The result is zero, where the skill is negative
    explanation: >-
      Zero means a tie with the baseline. A forecast that does worse has negative skill, with no lower limit.
    section: sec-case-baselines
  test-year-used:
    title: The test period was used to compare or tune
    explanation: >-
      Once a period has helped to make a choice, its score for that choice is too optimistic. Comparing and tuning belong
      to the validation period, so that the test period can still give an honest figure.
    section: sec-case-split
  slices-swapped:
    title: The two results are in the other order
    explanation: >-
      The first belongs to the nights that were cold, and the second to those that were forecast to be. Choosing
      cases by what happened and choosing them by what was forecast answer different questions, and can give biases
      of opposite sign.
    section: sec-case-slices
  sliced-on-outcome:
    title: A slice chosen by its outcome does not show a bias
    explanation: >-
      Picking the lowest outcomes picks the cases in which chance pushed downwards, so even an ideal forecast
      of the mean looks too high there. Nobody knows beforehand which cases those will be.
    section: sec-case-slices
  unbiased-as-cheapest:
    title: An unbiased forecast need not be the cheapest
    explanation: >-
      Zero bias balances the errors on the two sides. When one side costs much more than the other, the
      cheapest forecast leans away from it on purpose.
    section: sec-case-money
  limit-left-out:
    title: A value exactly at the limit was left out
    explanation: >-
      The rule says "at or below", so equality counts. Rounded readings land exactly on a limit more often
      than one expects.
    section: sec-case-money
  damage-despite-heating:
    title: Damage was counted on a protected night
    explanation: >-
      The cost depends on the action and the outcome together. A cold night does harm only if the heaters
      were off.
    section: sec-case-money
  useful-heating-free:
    title: Heating was counted only when it was wasted
    explanation: >-
      The total cost counts all the money spent, and protection costs the same whether or not it turns out to be
      needed.
    section: sec-case-money
  acted-on-outcome:
    title: The result is the one for heaters that follow the true low
    explanation: >-
      Only someone who knows the future could heat like this, and the result is the same for every forecast. The
      decision has to be made from the forecast, and only then compared with what happened.
    section: sec-case-money
  stocking-formula-reused:
    title: The level is the heating cost over the sum of both costs
    explanation: >-
      The stocking formula has this form, but it needs the cost of each mistake compared with the right decision. On
      a cold night the right decision is not free, so the full damage overstates what the mistake adds.
    section: sec-stocking
  wrong-tail:
    title: The level is in the wrong tail
    explanation: >-
      Here the costly surprise is an outcome below the forecast. Caution then means a low quantile, the opposite
      of stocking against high demand.
    section: sec-stocking
  margin-added:
    title: The result is the one for a margin that works the wrong way
    explanation: >-
      A safety margin should move the forecast towards the costly outcome, so that protection starts sooner. If it
      is added to the forecast, or subtracted from the limit, a larger margin protects less often.
    section: sec-case-money
  saving-sign:
    title: The saving has the wrong sign
    explanation: >-
      A saving is the old cost minus the new one, and is positive when the new rule is cheaper.
    section: sec-case-test
  nights-for-weeks:
    title: The result is the one for picks that stand for single nights
    explanation: >-
      Each pick stands for a block of consecutive days. Neighbouring days share their weather, and only whole
      blocks carry that dependence into the resamples.
    section: sec-case-test
  blocks-not-consecutive:
    title: The blocks are not runs of consecutive days
    explanation: >-
      A week is seven days in a row. Here each block gathers days that are spread over the whole period, so it loses
      the dependence between neighbours. This happens if `reshape`, which fills one row at a time, is given its two
      sizes in the other order, or if days are assigned to weeks by a remainder or by a slice with a step.
    section: sec-case-test
  unpaired-intervals:
    title: The result is a difference between the ends of two separate intervals
    explanation: >-
      The ends of two separate intervals do not give an interval for the difference. Both rules meet the same
      weather, so the difference has to be taken within each resample.
    section: sec-case-test
  repeated-draws-dropped: {section: sec-case-test}
  ninety-for-ninety-five:
    title: The interval holds 90%
    explanation: >-
      The 5% left outside a 95% interval is shared between its two tails.
    section: sec-quantile-intervals
  mean-for-total:
    title: A mean where a total was asked for
    explanation: >-
      This is a saving per day or per block. It tells the same story in another unit, but cannot be set beside
      the cost of the whole period.
    section: sec-case-test
  share-of-all-days:
    title: The result is a slice's total over the number of all the days
    explanation: >-
      A mean or a rate within a slice has that slice's size as its denominator. Otherwise every small slice gives a
      number near zero. This happens if the total is divided by the full length, or if the other days are set to 0
      or `False` and stay in the mean.
    section: sec-case-slices

answers:
  usable:
    wrong:
      - mistake: future-reading
        then: usable["coming_high"] = True
        examples: ['usable["coming_high"]']
        illustration: {setting: "whether Tuesday's sales may be used to forecast Tuesday's visitors", wrong: "True", right: "False"}
      - mistake: future-reading
        then: usable["smooth_wind"] = True
        examples: ['usable["smooth_wind"]']
        illustration: {setting: "whether mean sales from Sunday to Tuesday may be used on Monday night", wrong: "True", right: "False"}
      - mistake: summary-of-all-data
        then: usable["month_mean"] = True
        examples: ['usable["month_mean"]']
        illustration: {setting: "whether the whole year's mean sales may be used in June", wrong: "True", right: "False"}
      - mistake: past-refused
        then: usable["week_mean"] = False
        examples: ['usable["week_mean"]']
        illustration: {setting: "whether Monday's sales may be used for Tuesday, both being test days", wrong: "False", right: "True"}
      - mistake: past-refused
        then: usable["coming_month"] = False
        examples: ['usable["coming_month"]']
        illustration: {setting: "whether a forecast may use that tomorrow is a Tuesday", wrong: "False", right: "True"}
      - mistake: answers-inverted
        then: "usable = {key: not value for key, value in usable.items()}"
        examples: ['usable["coming_high"]', 'usable["smooth_wind"]', 'usable["month_mean"]', 'usable["week_mean"]',
                   'usable["coming_month"]', 'usable["last_rain"]']
        illustration: {setting: "whether Tuesday's sales are usable on Monday night", wrong: "True", right: "False"}
    right:
      - then: "usable = {key: np.bool_(value) for key, value in usable.items()}"
      - then: "usable = {key: str(value) for key, value in usable.items()}"
    slips:
      - then: del usable["last_rain"]

  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: damage-despite-heating
        edit: {"was_cold & ~was_heated": "was_cold"}
        examples: [hand_bill]
        illustration: {setting: "one heated cold night, with heating at $10 and damage at $100", wrong: 110, right: 10}
      - mistake: useful-heating-free
        edit: {"was_heated.sum() +": "(was_heated & ~was_cold).sum() +"}
        examples: [hand_bill]
        illustration: {setting: "one heated cold night, with heating at $10 and damage at $100", wrong: 0, right: 10}
      - mistake: acted-on-outcome
        edit: {"np.array(their_forecasts)": "np.array(their_lows)"}
        examples: [hand_bill]
        illustration: {setting: "a low of 0 forecast as 5, with heating at $10 and damage at $100", wrong: 10, right: 100}
      - mistake: limit-left-out
        edit: {"<= 2": "< 2"}
        examples: [hand_bill]
        illustration: {setting: "a low of 0 forecast as 2, with heating at $10 and damage at $100", wrong: 100, right: 10}
      - mistake: stocking-formula-reused
        then: hand_level = their_heating / (their_heating + their_damage)
        examples: [hand_level]
        illustration: {setting: "the level when heating costs $10 and damage $100", wrong: 10 / 110, right: 10 / 100}
      - mistake: wrong-tail
        then: hand_level = 1 - hand_level
        examples: [hand_level]
        illustration: {setting: "the level when heating costs $10 and damage $100", wrong: 90 / 100, right: 10 / 100}
      - mistake: wrong-tail
        then: hand_level = their_damage / (their_heating + their_damage)
        examples: [hand_level]
        illustration: {setting: "the level when heating costs $10 and damage $100", wrong: 100 / 110, right: 10 / 100}
    right:
      - then: hand_bill, hand_level = float(hand_bill), round(hand_level, 3)
    unnamed:
      - then: hand_level = 0.5

  monthly-baseline:
    examples:
      - "monthly_baseline(np.array([1, 1, 1, 7]), np.array([0., 1, 8, 15]), np.array([1, 7]))"
      - "monthly_baseline(np.array([3, 9, 3, 9, 9]), np.array([2., 6, 5, 7, 14]), np.array([9, 3, 9]))"
    wrong:
      - {mistake: median-for-mean, edit: {np.mean: np.median}}
      - {mistake: baseline-ignores-season, edit: {"means.get(month, fallback)": "fallback"}}
      - mistake: no-fallback
        edit: {"np.mean(train_lows)": "np.nan"}
        examples: &unseen ["monthly_baseline(np.array([1, 1, 1, 7]), np.array([0., 1, 8, 15]), np.array([4]))"]
      - {mistake: no-fallback, edit: {"np.mean(train_lows)": "0"}, examples: *unseen}
      - {mistake: no-fallback, edit: {"means.get(month, fallback)": "means[month]"}, examples: *unseen}
      - {mistake: mean-of-group-means, edit: {"np.mean(train_lows)": "np.mean(list(means.values()))"}, examples: *unseen}
    right:
      - |
        def monthly_baseline(train_months, train_lows, months):
            forecasts = []
            for month in months:
                lows = [low for m, low in zip(train_months, train_lows) if m == month] or list(train_lows)
                forecasts.append(sum(lows) / len(lows))
            return forecasts
    unnamed:
      - edit: {"for month in months])": "for month in months], dtype=int)"}
      - edit: {"means.get(month, fallback)": "means.get(month) or fallback"}

  next-day:
    examples:
      - "next_day_forecasts(np.array([[1.], [4], [2], [7], [3], [5]]), np.array([2., 3, 8, 4, 9, 1]), 4)"
      - "next_day_forecasts(np.array([[6.], [1], [3], [2], [9], [4]]), np.array([5., 7, 0, 6, 2, 8]), 5)"
    wrong:
      - {mistake: same-day-features, edit: {"design[: n_train - 1], lows[1:n_train]": "design[:n_train], lows[:n_train]", "n_train - 1 : -1": "n_train:"}}
      - {mistake: same-day-features, edit: {"design[: n_train - 1], lows[1:n_train]": "design[:n_train], lows[:n_train]"}}
      - {mistake: fitted-on-later-days, edit: {"design[: n_train - 1], lows[1:n_train]": "design[:-1], lows[1:]"}}
      - {mistake: fitted-on-later-days, edit: {"design[: n_train - 1], lows[1:n_train]": "design[:n_train], lows[1 : n_train + 1]"}}
      - {mistake: forecast-a-day-late, edit: {"n_train - 1 : -1": "n_train:"}}
      - {mistake: no-intercept, edit: {"np.column_stack([np.ones(len(table)), table])": "table"}}
    right:
      - |
        def next_day_forecasts(table, lows, n_train):
            X = np.array([[*table[day - 1], 1] for day in range(1, n_train)])
            beta = np.linalg.inv(X.T @ X) @ X.T @ lows[1:n_train]
            return [np.dot([*table[day - 1], 1], beta) for day in range(n_train, len(lows))]
      - |
        def next_day_forecasts(table, lows, n_train):
            z = (table - table[:n_train].mean(axis=0)) / table[:n_train].std(axis=0)
            z = np.c_[z, np.ones(len(z))]
            return (z @ np.linalg.pinv(z[: n_train - 1]) @ lows[1:n_train])[n_train - 1 : -1]
      - |
        from sklearn.linear_model import LinearRegression
        def next_day_forecasts(table, lows, n_train):
            return LinearRegression().fit(table[: n_train - 1], lows[1:n_train]).predict(table[n_train - 1 : -1])
    slips:
      - edit: {"n_train - 1 : -1": "n_train - 1 :"}
      - edit: {"n_train - 1 : -1": "n_train : -1"}
      - edit: {"-1] @ coefficients": "-1].dot(coefficients).round(2)"}
    unnamed:
      - edit: {"design[: n_train - 1], lows[1:n_train]": "np.roll(design, 1, axis=0)[:n_train], lows[:n_train]"}
      - edit: {"table]": "table[:, 0]]"}
      - "def next_day_forecasts(table, lows, n_train):\n    return lows[n_train - 1 : -1]"

  skill:
    tolerance: 0.001
    wrong:
      - mistake: skill-from-rmse
        edit: {"[scored] ** 2)": "[scored] ** 2) ** 0.5"}
        examples: ["(regression_skill, cautious_skill)"]
        illustration: {setting: "the skill of an MSE of 4 against a baseline's 16", wrong: 1 - 2 / 4, right: 1 - 4 / 16}
      - mistake: skill-against-mean
        edit: {"/ yesterday_error": "/ np.var(TRUTH[scored])"}
        examples: ["(regression_skill, cautious_skill)"]
        illustration: {setting: "an MSE of 4 against a baseline's 16, when the targets have variance 100", wrong: 1 - 4 / 100, right: 1 - 4 / 16}
      - mistake: skill-upside-down
        edit: {"regression_error / yesterday_error": "yesterday_error / regression_error", "cautious_error / yesterday_error": "yesterday_error / cautious_error"}
        examples: ["(regression_skill, cautious_skill)"]
        illustration: {setting: "the skill of an MSE of 4 against a baseline's 16", wrong: 1 - 16 / 4, right: 1 - 4 / 16}
      - mistake: ratio-for-skill
        edit: {"= 1 - ": "= "}
        examples: ["(regression_skill, cautious_skill)"]
        illustration: {setting: "the skill of an MSE of 4 against a baseline's 16", wrong: 4 / 16, right: 1 - 4 / 16}
      - mistake: skill-clipped
        then: cautious_skill = 0
        examples: [cautious_skill, regression_skill]
        illustration: {setting: "the skill of an MSE of 20 against a baseline's 16", wrong: 0, right: 1 - 20 / 16}
      - mistake: test-year-used
        edit: {"< 365": "< 730"}
        examples: ["(regression_skill, cautious_skill)"]
        illustration: {setting: "the MSE to compare on, if it is 4 in validation and 6 in an equally long test", wrong: 5, right: 4}
      - mistake: test-year-used
        edit: {"< 365": ">= 365"}
        examples: ["(regression_skill, cautious_skill)"]
        illustration: {setting: "the MSE to compare on, if it is 4 in validation and 6 in the test", wrong: 6, right: 4}
    right:
      - then: regression_skill, cautious_skill = round(regression_skill, 3), round(cautious_skill, 3)
    slips:
      - then: cautious_skill = -cautious_skill

  cold-biases:
    examples:
      - "cold_biases(np.array([0, 2, -3, 9, 5]), np.array([4, 5, -1, 2, 1]), 2)"
      - "cold_biases(np.array([-4, 0, 6, -1, 1]), np.array([-5, 12, 0, 1, -2]), 0)"
    wrong:
      - {mistake: residual-sign, edit: {"lows - forecasts": "forecasts - lows"}}
      - {mistake: slices-swapped, edit: {"np.mean(r[lows <= limit]), np.mean(r[forecasts <= limit])": "np.mean(r[forecasts <= limit]), np.mean(r[lows <= limit])"}}
      - {mistake: limit-left-out, edit: {"<=": "<"}}
      - {mistake: limit-left-out, edit: {"forecasts <=": "forecasts <"}}
      - {mistake: limit-left-out, edit: {"lows <=": "lows <"}}
      - {mistake: median-for-mean, edit: {np.mean: np.median}}
      - {mistake: share-of-all-days, edit: {"r[lows <= limit]": "r * (lows <= limit)", "r[forecasts <= limit]": "r * (forecasts <= limit)"}}
    right:
      - |
        from statistics import fmean
        def cold_biases(lows, forecasts, limit):
            nights = list(zip(lows, forecasts))
            return [fmean(y - f for y, f in nights if y <= limit), fmean(y - f for y, f in nights if f <= limit)]
    unnamed:
      - edit: {"<= limit": "<= 2"}

  cold-reading:
    wrong:
      - mistake: sliced-on-outcome
        code: cold_reading = "A"
        examples: [cold_reading]
        illustration: {setting: "the bias of forecasting 3.5 for a fair die, judged on throws of 1 and 2 alone and then on all throws", wrong: 1.5 - 3.5, right: 0}
      - mistake: unbiased-as-cheapest
        code: cold_reading = "D"
        examples: [cold_reading]
        illustration: {setting: "the order for demands 1 to 99, at $9 a unit too few and $1 a unit too many", wrong: 50, right: 90}
    right: ['cold_reading = " c"', 'cold_reading = "C."', 'cold_reading = "C, because A picks nights by their outcome"']
    unnamed: ['cold_reading = "B"', 'cold_reading = "C or B"']

  nightly-costs:
    examples:
      - "nightly_costs(np.array([0, 0, 5, 5]), np.array([1, 4, 1, 4]), 2, 10, 100)"
      - "nightly_costs(np.array([0, 3, -2, 8]), np.array([6, 0, -1, 7]), 0, 5, 30)"
    wrong:
      - {mistake: damage-despite-heating, edit: {"cold & ~heated": "cold"}}
      - {mistake: damage-despite-heating, edit: {"heating * heated + damage * (cold & ~heated)": "np.where(cold, damage, heating * heated)"}}
      - {mistake: useful-heating-free, edit: {"heating * heated": "heating * (heated & ~cold)"}}
      - {mistake: acted-on-outcome, edit: {"forecasts <= limit": "lows <= limit"}}
      - {mistake: limit-left-out, edit: {"<=": "<"}}
      - {mistake: limit-left-out, edit: {"forecasts <=": "forecasts <"}}
      - {mistake: limit-left-out, edit: {"lows <=": "lows <"}}
    right:
      - |
        def nightly_costs(lows, forecasts, limit, heating, damage):
            return [(damage if y <= limit else 0) if f > limit else heating for y, f in zip(lows, forecasts)]
    unnamed:
      - edit: {"heating * heated + damage *": "50 * heated + 400 *"}
      - edit: {"return heating * heated + damage * (cold & ~heated)": "return (heating * heated + damage * (cold & ~heated)).astype(lows.dtype)"}
      - edit: {"return heating * heated + damage * (cold & ~heated)": "return np.sum(heating * heated + damage * (cold & ~heated))"}

  accurate-and-dear:
    right:
      - then: accurate, cheap = np.array(accurate) - 0.4, tuple(crop_limit + 18 * (low > crop_limit) for low in four_lows)
    unnamed:
      - edit: {"1.5 if": "0.5 if"}
      - then: accurate, cheap = cheap, accurate
    slips:
      - edit: {"-4 if": "-1 if", "else 4": "else 1"}
      - edit: {"else 0.5": "else 0"}

  plot-tradeoff:
    wrong:
      - mistake: margin-added
        edit: {"forecasts - margins": "forecasts + margins"}
        examples: &curve  # in the second, every margin gives another point under either mistake
          - >-
            drawn(plot_tradeoff, np.array([0, 1, 5, -2, 7]), np.array([1.5, 2.5, 3.2, 3.4, 9]), 2,
            np.array([0, 1, 2])).curves[0].tolist()
          - >-
            drawn(plot_tradeoff, np.array([0.5, 2.6, -1, 3.7, 1.2]), np.array([-0.6, 1.4, 0.5, 2.7, 3.5]), 2,
            np.array([0, 1, 2])).curves[0].tolist()
      - {mistake: acted-on-outcome, edit: {"forecasts - margins": "lows - margins"}, examples: *curve}
    right:
      - |
        def plot_tradeoff(lows, forecasts, limit, margins):
            plt.figure()
            for margin in margins:
                heated = forecasts <= limit + margin
                plt.scatter(sum(heated), sum(lows[~heated] <= limit), label=str(margin))
            plt.xlabel("heated")
            plt.ylabel("missed")
            return plt.gca()
      - edit: {'axes.plot(heated.sum(axis=1), missed.sum(axis=1), "o-")': "axes.axhline(0); [axes.plot(*point, 'o') for point in zip(heated.sum(axis=1), missed.sum(axis=1))]"}
    slips:
      - edit: {', ylabel="Cold nights left unheated"': ""}
      - edit: {"(lows <= limit)": "(lows < limit)"}
      - edit: {"None] <= limit": "None] < limit"}
    unnamed:
      - edit: {"heated.sum(axis=1), missed": "margins, missed"}
      - edit: {"(lows <= limit)": "(lows - margins[:, None] <= limit)"}
      - edit: {"<= limit": "<= 2"}

  margin:
    wrong:
      - mistake: test-year-used
        edit: {"[:365]": "[365:]"}
        examples: ["(chosen_margin, chosen_bill)"]
        illustration: &tuned {setting: "the setting to choose, if 7 is best in validation and 8 in the test", wrong: 8, right: 7}
      - {mistake: test-year-used, edit: {"[:365]": ""}, examples: ["(chosen_margin, chosen_bill)"], illustration: *tuned}
      - mistake: margin-added
        edit: {"forecasts - candidates": "forecasts + candidates"}
        examples: ["(chosen_margin, chosen_bill)"]
        illustration: {setting: "the number to compare with the limit, for a forecast of 8 and a margin of 7", wrong: 8 + 7, right: 8 - 7}
    right:
      - then: chosen_margin, chosen_bill = float(chosen_margin), float(chosen_bill)
    slips:
      - then: chosen_margin += 0.5

  saving-interval:
    examples:
      - "saving_interval(np.arange(21) ** 2, np.arange(21)[::-1] * 9, np.array([[0, 0, 1], [2, 1, 2], [0, 1, 2]]))"
      - "saving_interval(np.arange(14) % 5 * 10, np.arange(14) * 2, np.array([[0, 0], [1, 0], [1, 1]]))"
    wrong:
      - {mistake: saving-sign, edit: {"old_costs - new_costs": "new_costs - old_costs"}}
      - {mistake: nights-for-weeks, edit: {".reshape(-1, 7).sum(axis=1)": ""}}
      - {mistake: blocks-not-consecutive, edit: {"reshape(-1, 7).sum(axis=1)": "reshape(7, -1).sum(axis=0)"}}
      - {mistake: ninety-for-ninety-five, edit: {"0.025, 0.975": "0.05, 0.95"}}
      - {mistake: percentile-given-fraction, edit: {"np.quantile(totals": "np.percentile(totals"}}
      - {mistake: mean-for-total, edit: {"[picks].sum": "[picks].mean"}}
      - {mistake: mean-for-total, edit: {".sum": ".mean"}}
      - {mistake: repeated-draws-dropped, edit: {"weekly[picks].sum(axis=1)": "[weekly[np.unique(row)].sum() for row in picks]"}}
      - mistake: unpaired-intervals
        code: &unpaired |
          def saving_interval(old_costs, new_costs, picks):
              old, new = (np.quantile(c.reshape(-1, 7).sum(1)[picks].sum(1), [0.025, 0.975]) for c in (old_costs, new_costs))
              return old - new
      - {mistake: unpaired-intervals, code: *unpaired, edit: {"old - new": "old - new[::-1]"}}
    right:
      - |
        def saving_interval(old_costs, new_costs, picks):
            totals = []
            for row in picks:
                nights = [7 * week + day for week in row for day in range(7)]
                totals.append(sum(old_costs[nights]) - sum(new_costs[nights]))
            return [np.percentile(totals, 2.5), np.percentile(totals, 97.5)]
    slips:
      - edit: {"0.025, 0.975": "0.975, 0.025"}
    unnamed:
      - edit: {"np.quantile(totals, [0.025, 0.975])": "totals.mean() + np.array([-1.96, 1.96]) * totals.std()"}

  savings:
    tolerance: 0.001
    wrong:
      - mistake: saving-sign
        edit: {"old - COST_CAUTIOUS": "COST_CAUTIOUS - old"}
        examples: [saving_over_calendar]
        illustration: {setting: "the saving when a cost falls from $90 to $70", wrong: 70 - 90, right: 90 - 70}
    right:
      - then: saving_over_calendar = [round(end) for end in saving_over_calendar]
    unnamed:
      - then: saving_over_margin = saving_over_calendar

  shares:
    tolerance: 0.001
    wrong:
      - mistake: share-above
        edit: {"<=": ">"}
        examples: ["(winter_share, summer_share)"]
        illustration: {setting: "the share at or below a forecast of 3, for lows of 1, 4, 5 and 6", wrong: 3 / 4, right: 1 / 4}
      - mistake: share-of-all-days
        edit: {".mean()": ".sum() / in_2015.sum()"}
        examples: ["(winter_share, summer_share)"]
        illustration: {setting: "the rate in a slice with 5 cases in 20 days, out of 100 days in all", wrong: 5 / 100, right: 5 / 20}
    right:
      - then: winter_share, summer_share = round(winter_share, 3), round(summer_share, 3)
    unnamed:
      - then: winter_share, summer_share = summer_share, winter_share
