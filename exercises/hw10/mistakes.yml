mistakes:
  noise-left-out:
    title: The result lacks the irreducible error
    explanation: >-
      The new outcome has noise of its own, which no model can predict. Its variance is added to the squared
      bias and the variance of the model.
    section: sec-overfitting
  bias-not-squared:
    title: The result is the bias, not its square
    explanation: >-
      Every term of the decomposition is in squared units. The bias is a difference of two means, so it
      enters as its square.
    section: sec-overfitting
  variance-of-one-reading:
    title: The result is the variance for one reading, not for a mean of n
    explanation: >-
      Independent errors partly cancel in a mean, so the mean of n readings has 1/n of one reading's variance.
    section: sec-overfitting
  weight-not-squared:
    title: The result has the factor w, where w² belongs
    explanation: >-
      A variance is a mean of squared deviations. Multiplying a quantity by w multiplies each deviation by w,
      and so the variance by w².
    section: sec-overfitting
  groups-leak:
    title: A patient is in both the training and the validation rows
    explanation: >-
      Rows of one patient are alike, so the model learns from some of them what to predict for the others. It
      cannot do that for a new patient. Hold out all of a patient's rows together.
    section: sec-validation-schemes
  scored-on-training: {section: sec-overfitting}
  scorer-sign:
    title: The scorer rewards a high loss
    explanation: >-
      scikit-learn keeps the model with the highest score, so a scorer must return minus the loss. Otherwise a
      search keeps the worst model. The score comes out positive if `greater_is_better=False` is missing, if the
      sign is changed twice, or if a scorer that is written by hand has no minus sign.
    section: sec-tuning
  level-not-passed:
    title: The score is for the level 0.5, whatever τ is
    explanation: >-
      At the level 0.5 the pinball loss is half of the MAE, and targets the median. This happens if τ never reaches
      `mean_pinball_loss`, whose `alpha` is 0.5 by default, or if 0.5 stands in its place. Extra keywords of
      `make_scorer` are passed on to the metric.
    section: sec-tuning
  level-flipped:
    title: The level is 1 − τ
    explanation: >-
      The pinball loss gives the weight τ to outcomes above the prediction. scikit-learn's `alpha` is that
      same τ, and the truth is the metric's first argument.
    section: sec-tuning
  default-scorer:
    title: The search's score is R², not minus the pinball loss
    explanation: >-
      R² targets the mean, so the search picks a good model for another task. A search compares regression models by
      R² if it is given no `scoring`, or `None`, or a scorer for R².
    section: sec-tuning
  mean-of-rmses: {section: sec-folds}
  folds-weighted-equally:
    title: Folds of unequal size got equal weight
    explanation: >-
      The MSE over all rows counts each row once, so each fold's MSE is weighted by its number of rows.
    section: sec-folds
  grouped-by-outcome:
    title: The groups were formed by outcome
    explanation: >-
      The highest outcomes include those that were high by chance, so even a perfect model of the mean looks
      too low there. Form the groups from the predictions.
    section: sec-diagnostic-plots
  equal-width-groups:
    title: The groups have equal widths, not equal sizes
    explanation: >-
      Equal steps along the range can leave a group with one row or none, and so with a very noisy mean. `pd.cut`
      makes such steps, and so do evenly spaced edges. Cutting at quantiles, as `pd.qcut` does, gives each group the
      same number of rows.
    section: sec-diagnostic-plots
  pairs-broken:
    title: The result pairs the lowest outcomes with the lowest predictions
    explanation: >-
      Each outcome must stay with its own prediction. Otherwise even a model with no skill can look calibrated. The
      pairs are broken if the two inputs are sorted separately, or if each is cut into groups by its own values.
    section: sec-diagnostic-plots
  density-for-pit:
    title: The result is the density, not the PIT
    explanation: >-
      The PIT is the probability of a value at or below the outcome. That is the distribution function, `cdf`.
    section: sec-pit
  variance-for-scale:
    title: The result is the PIT with the variance in place of the standard deviation
    explanation: >-
      The distance from the mean is measured in standard deviations, and the standard deviation is the root of the
      variance. This result arises if the variance is passed as SciPy's `scale`, or if the distance is divided by
      the variance.
    section: sec-pit
  horizons-on-different-days:
    title: The result scores the horizons on different days
    explanation: >-
      Some days are harder to forecast than others. If a hard day counts for only one horizon, the comparison shows
      a difference between days as well as between horizons. This happens if no days are dropped, or if the step
      that should drop them keeps them all. A missing forecast is an absent row in the given table, and becomes a
      NaN only once the table is pivoted.
    section: sec-error-by-horizon
  signed-errors:
    title: The errors kept their signs
    explanation: >-
      Positive and negative errors then cancel, and their mean is the bias. MAE takes the absolute value of each error first.
    section: sec-error-by-horizon
  lag-counted-once:
    title: The statistic is the one with the autocovariance at lag 1 counted once
    explanation: >-
      The variance of a sum holds each pair of days in both orders, so every lag above 0 counts twice.
    section: sec-diebold-mariano
  lags-left-out:
    title: The statistic is the one without the autocovariance at lag 1
    explanation: >-
      Forecasts made h days ahead overlap, so the standard error needs the autocovariances up to lag h − 1.
    section: sec-diebold-mariano
  divisor-of-products:
    title: The result is the sum of the products over n − 1, not over n
    explanation: >-
      The test's estimate divides by n at every lag, although lag j has only n − j products. At lag 1 the divisor
      becomes n − 1 if the products are averaged, or if it is taken from the sample variance.
    section: sec-diebold-mariano
  not-centred:
    title: The result is the mean square of the raw differences
    explanation: >-
      An autocovariance multiplies deviations from the mean. Products of the raw differences also include
      the mean itself, which is the thing being tested.
    section: sec-diebold-mariano
  changes-across-series:
    title: The result includes a change from one series to the next
    explanation: >-
      A product's first day has no day before it, and so no change. A difference down the whole column, by `diff`,
      `shift` or slices, compares that day with the row above, which belongs to another product. Take the changes
      within each product.
    section: sec-many-series
  days-not-sorted:
    title: The result depends on the order of the rows
    explanation: >-
      A change is measured from the previous day, and the row above is that day only when a product's rows are in
      order of time. This fails if nothing is sorted, if the rows are sorted by product alone, or if the sorted copy
      is not the one that is used.
    section: sec-many-series
  pooled-before-scaling:
    title: The result is one RMSSE for all the series pooled
    explanation: >-
      The series with the largest sales then decides the score. Scale each by its own history, and average last.
    section: sec-many-series
  root-left-out:
    title: The result averages the squares of the RMSSEs
    explanation: >-
      A ratio of MSEs is the square of an RMSSE. A mean of squares gives the worst series too much weight, even if
      its root is taken afterwards. Take the root for each series, and then the mean of those roots.
    section: sec-many-series

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: noise-left-out
        edit: {"noise + squared_bias": "squared_bias"}
        examples: ["(squared_bias, model_variance, expected_error)"]
        illustration: {setting: "noise of variance 4, a squared bias of 1 and a model variance of 2", wrong: 1 + 2, right: 4 + 1 + 2}
      - mistake: bias-not-squared
        edit: {"mean_prediction) ** 2": "mean_prediction)"}
        examples: [squared_bias]
        illustration: {setting: "a true mean of 10 and an average prediction of 7", wrong: 3, right: 3**2}
      - mistake: variance-of-one-reading
        edit: {" / readings": ""}
        examples: [model_variance]
        illustration: {setting: "the variance of a mean of 2 readings, each with variance 8", wrong: 8, right: 8 / 2}
      - mistake: weight-not-squared
        edit: {"weight**2": "weight"}
        examples: [model_variance]
        illustration: {setting: "the variance of half of a quantity whose variance is 8", wrong: 8 / 2, right: 8 / 4}
    right:
      - then: squared_bias, model_variance, expected_error = (round(x, 3) for x in (squared_bias, model_variance, expected_error))
    slips:
      - then: expected_error = expected_error**0.5

  which-folds:
    right:
      - then: school_folds = school_folds.lower()
      - then: river_folds += " (shuffled)"
    slips:
      - then: shop_folds = river_folds
    unnamed:
      - then: school_folds, river_folds, shop_folds = river_folds, shop_folds, school_folds

  new-patients:
    examples:
      - 'new_patient_predictions(pd.DataFrame({"patient": [1, 2, 1, 2, 2], "dose": [0, 5, 10, 10, 0], "pressure": [135, 140, 125, 130, 156]}))'
    wrong:
      - {mistake: groups-leak, edit: {'groups=visits["patient"], cv=ms.LeaveOneGroupOut()': "cv=ms.LeaveOneOut()"}}
      - {mistake: groups-leak, edit: {'groups=visits["patient"], cv=ms.LeaveOneGroupOut()': 'cv=visits["patient"].nunique()'}}
      - mistake: scored-on-training
        code: |
          def new_patient_predictions(visits):
              return LinearRegression().fit(visits[["dose"]], visits["pressure"]).predict(visits[["dose"]])
    right:
      - |
        def new_patient_predictions(visits):
            visits["predicted"] = 0.0
            for patient, rows in visits.groupby("patient"):
                others = visits[visits.patient != patient]
                visits.loc[rows.index, "predicted"] = np.polyval(np.polyfit(others.dose, others.pressure, 1), rows.dose)
            return visits["predicted"]
      - edit: {"ms.LeaveOneGroupOut()": 'ms.GroupKFold(visits["patient"].nunique())'}
    slips:
      - edit: {"LeaveOneGroupOut())": "LeaveOneGroupOut()).round(1)"}
      - edit: {'visits[["dose"]]': 'visits.drop(columns=["patient", "pressure"])'}
      - edit: {"    X, y =": '    visits = visits.sort_values("patient", kind="stable"); X, y ='}

  pinball-scorer:
    examples: ["pinball_scorer(0.8)(DummyRegressor().fit([[0]], [10]), np.zeros((2, 1)), np.array([5, 30]))"]
    wrong:
      - {mistake: scorer-sign, edit: {"greater_is_better=False, ": ""}}
      - mistake: level-not-passed
        edit: {", alpha=tau": ""}
        examples: ["pinball_scorer(0.3)(DummyRegressor().fit([[0]], [10]), np.zeros((3, 1)), np.array([4, 9, 27]))"]
      - {mistake: level-flipped, edit: {"alpha=tau": "alpha=1 - tau"}}
    right:
      - |
        def pinball_scorer(tau):
            return make_scorer(lambda y, p: -np.mean(np.maximum(tau * (y - p), (tau - 1) * (y - p))))
      - |
        def pinball_scorer(tau):
            return lambda model, X, y: -mean_pinball_loss(y, model.predict(X), alpha=tau)
    slips:
      - edit: {"alpha=tau": "alpha=0.9"}
    unnamed:
      - edit: {"alpha=tau": "tau=tau"}

  tune:
    examples:
      - 'tune(DummyRegressor(strategy="quantile"), {"quantile": [1]}, pd.DataFrame({"patient": [1, 2, 3] * 2, "age": 50, "dose": 5, "pressure": [120, 130, 150, 110, 135, 140]}), 0.8).best_score_'
    wrong:
      - {mistake: groups-leak, edit: {"ms.GroupKFold(3)": "3"}}
      - {mistake: default-scorer, edit: {"scoring=pinball_scorer(tau), ": ""}}
      - {mistake: scorer-sign, edit: {"pinball_scorer(tau)": "make_scorer(mean_pinball_loss, alpha=tau)"}}
    right:
      - |
        def tune(model, grid, visits, tau):
            X, y = visits[["dose", "age"]].to_numpy(), visits.pressure.to_numpy()
            folds = list(ms.GroupKFold(n_splits=3).split(X, y, visits.patient))
            scorer = make_scorer(mean_pinball_loss, alpha=tau, greater_is_better=False)
            return ms.GridSearchCV(model, grid, scoring=scorer, cv=folds).fit(X, y)
      - edit: {"ms.GroupKFold(3)": "ms.GroupKFold(3), n_jobs=-1"}
    slips:
      - edit: {'["age", "dose"]': '["patient", "age", "dose"]'}
      - edit: {"pinball_scorer(tau)": "pinball_scorer(0.9)"}
      - edit: {'groups=visits["patient"])': 'groups=visits["patient"]).best_estimator_'}
      - edit: {', groups=visits["patient"]': ""}
      - edit: {"GroupKFold(3)": "GroupKFold()"}

  pooled:
    tolerance: 0.001
    wrong:
      - mistake: mean-of-rmses
        then: pooled_rmse = -fold_scores.mean()
        examples: [pooled_rmse]
        illustration: &two_folds {setting: "two folds of equal size with RMSEs of 1 and 7", wrong: 4, right: 5}
      - mistake: mean-of-rmses
        then: pooled_rmse = -np.average(fold_scores, weights=fold_sizes)
        examples: [pooled_rmse]
        illustration: *two_folds
      - mistake: folds-weighted-equally
        then: pooled_rmse = np.sqrt(np.mean(fold_scores**2))
        examples: [pooled_rmse]
        illustration: {setting: "the MSE of a fold of 1 row with MSE 8 and a fold of 3 rows with MSE 4", wrong: 6, right: 5}
    right:
      - then: pooled_rmse = round(pooled_rmse, 3)
    slips:
      - then: pooled_rmse = -pooled_rmse
      - then: pooled_rmse = pooled_rmse**2

  which-objective:
    right:
      - then: ward_loss = ward_loss.title()
    slips:
      - then: ward_loss = pharmacy_loss
    unnamed:
      - then: ward_loss, pharmacy_loss, laboratory_loss = pharmacy_loss, laboratory_loss, ward_loss

  calibration:
    examples: ["np.array(calibration_points([5, 1, 8, 9], [4, 2, 20, 3], 2))", "np.array(calibration_points([9, 2, 4, 7, 1, 3], [1, 2, 3, 5, 30, 8], 2))"]
    wrong:
      - {mistake: grouped-by-outcome, edit: {'qcut(pairs["predicted"]': 'qcut(pairs["actual"].rank(method="first")'}}
      - {mistake: equal-width-groups, edit: {"pd.qcut": "pd.cut"}}
      - {mistake: pairs-broken, edit: {'predicted, "actual": y': 'np.sort(predicted), "actual": np.sort(y)'}}
    right:
      - edit: {".to_numpy()": "", ", labels=False)": "), observed=True"}
      - |
        def calibration_points(y, predicted, groups):
            parts = np.array_split(np.argsort(predicted), groups)
            return [np.mean(np.take(predicted, part)) for part in parts], [np.mean(np.take(y, part)) for part in parts]
    slips:
      - edit: {'means["predicted"].to_numpy(), means["actual"].to_numpy()': 'means["actual"].to_numpy(), means["predicted"].to_numpy()'}
      - edit: {'means["predicted"].to_numpy(), means["actual"].to_numpy()': 'means["actual"], means["predicted"]'}
      - edit: {'means["predicted"].to_numpy(), means["actual"].to_numpy()': 'means'}

  pit:
    examples: ["pit_values(np.array([12, 7]), np.array([10, 10]), np.array([4, 9]))"]
    wrong:
      - {mistake: density-for-pit, edit: {"norm.cdf": "norm.pdf"}}
      - {mistake: variance-for-scale, edit: {"np.sqrt(variances)": "variances"}}

  by-horizon:
    examples:
      - 'dict(mae_by_horizon(pd.DataFrame({"day": [3, 4, 4, 5, 5], "horizon": [1, 1, 2, 1, 2], "actual": [50, 10, 10, 12, 12], "forecast": [20, 11, 15, 10, 9]})))'
    wrong:
      - {mistake: horizons-on-different-days, edit: {".dropna()": ""}}
      - {mistake: signed-errors, edit: {"np.abs": ""}}
    right:
      - |
        def mae_by_horizon(forecasts):
            kept = forecasts[forecasts.groupby("day")["horizon"].transform("size") == forecasts["horizon"].nunique()]
            return (kept.actual - kept.forecast).abs().groupby(kept.horizon).mean()
    slips:
      - edit: {".dropna()": ".fillna(0)"}
      - edit: {".to_dict()": ".round(1)"}
    unnamed:
      - edit: {".mean()": ".max()"}

  diebold-mariano:
    tolerance: 0.001
    wrong:
      - mistake: lag-counted-once
        edit: {"2 * gamma_1": "gamma_1"}
        examples: &steps ["(gamma_0, gamma_1, dm_statistic)"]
        illustration: {setting: "SE² for 10 days, with autocovariances of 4 and 3", wrong: (4 + 3) / 10, right: (4 + 2 * 3) / 10}
      - mistake: lags-left-out
        edit: {" + 2 * gamma_1": ""}
        examples: *steps
        illustration: {setting: "SE² for 10 days, with autocovariances of 4 and 3", wrong: 4 / 10, right: (4 + 2 * 3) / 10}
      - mistake: divisor-of-products
        edit: {"[:-1] / 6": "[:-1] / 5"}
        examples: [gamma_1]
        illustration: {setting: "lag 1 of 4 days, whose three products add up to 12", wrong: 12 / 3, right: 12 / 4}
      - mistake: not-centred
        edit: {"differences - differences.mean()": "differences"}
        examples: [gamma_0]
        illustration: {setting: "lag 0 of the differences 1 and 3", wrong: 5, right: 1}
    right:
      - then: gamma_0, gamma_1, dm_statistic = round(gamma_0, 3), round(gamma_1, 3), round(dm_statistic, 3)
    slips:
      - then: dm_statistic = -dm_statistic

  mean-rmsse:
    examples:
      - 'mean_rmsse(pd.DataFrame({"product": list("AAABB"), "day": [1, 2, 3, 2, 3], "sales": [10, 12, 18, 0, 4]}), pd.DataFrame({"product": list("AAB"), "sales": [11, 9, 8], "forecast": [10, 10, 2]}))'
    wrong:
      - {mistake: changes-across-series, edit: {'history.groupby("product")["sales"]': 'history["sales"]'}}
      - {mistake: pooled-before-scaling, edit: {'.groupby(history["product"])': "", '.groupby(test["product"])': ""}}
      - {mistake: root-left-out, edit: {"np.sqrt": ""}}
      - {mistake: root-left-out, edit: {"naive_mse).mean()": "naive_mse).pow(2).mean() ** 0.5"}}
      - mistake: days-not-sorted
        edit: {'.sort_values(["product", "day"])': ""}
        examples:
          - 'mean_rmsse(pd.DataFrame({"product": "A", "day": [1, 3, 2], "sales": [10, 14, 12]}), pd.DataFrame({"product": ["A"], "sales": [15], "forecast": [14]}))'
    right:
      - |
        def mean_rmsse(history, test):
            scores = []
            for product, rows in test.groupby("product"):
                past = history[history["product"] == product].sort_values("day")["sales"].to_numpy()
                scores.append(np.sqrt(np.mean((rows.sales - rows.forecast) ** 2) / np.mean(np.diff(past) ** 2)))
            return sum(scores) / len(scores)
    slips:
      - edit: {".diff()": ".diff().fillna(0)"}
    unnamed:
      - edit: {"mse / naive_mse": "mse"}
