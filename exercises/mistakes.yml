# Mistakes that occur in several homeworks. A homework's mistakes.yml uses them by id.
mistakes:
  residual-sign:
    title: The result is the one for prediction minus truth
    explanation: >-
      A residual is truth minus prediction, so it is positive when the prediction was too low. Squared and absolute
      errors hide a flipped sign, but anything that uses the direction of the errors comes out backwards. This
      happens if the subtraction runs the other way, if truth and prediction change places, or if a minus sign is
      gained or lost at a later step.
    section: sec-residuals
  sum-for-mean:
    title: The result is what a sum gives, where a mean belongs
    explanation: >-
      A total grows with the number of its terms, so the same predictions would look worse just because more of them
      were scored. A mean divides the total by the number of terms, or by the sum of their weights if they have any.
    section: sec-mae
  averaged-first:
    title: The result is what you get by averaging the errors before the loss
    explanation: >-
      The loss does not charge every error at the same rate, so the loss of an average is not the average of the
      losses. An average hides how much the errors differ, and if they still have their signs, they also cancel.
      Apply the loss to each residual first, and only then combine them.
    section: sec-mae
  mean-of-rmses:
    title: The result is an average of RMSEs
    explanation: >-
      RMSE is the root of a mean, and the mean of several roots is not the root of their mean. Even
      with the right weights, it misses whenever the RMSEs differ. Pool the squared errors,
      and take one root at the end.
    section: sec-pooling
  median-for-mean:
    title: The result is what a median gives, where a mean belongs
    explanation: >-
      A median ignores how far from the middle the other values lie, while a mean counts each value by its size, so
      that n times the mean is the total. MAE, MSE and bias are all means, and the mean is the constant with the
      least squared error.
    section: sec-mean-minimises
  mean-for-median:
    title: The result is what a mean gives, where a median belongs
    explanation: >-
      A mean counts each value by its size, so one far-out value can move it anywhere. A median only
      needs to have at most half of the values on each side. That is why it resists outliers, and
      why it is the constant with the least absolute error.
    section: sec-median-minimises
  unsorted-median:
    title: The result matches the middle of the values in their given order
    explanation: >-
      A median is the middle value in order of size. The middle of the list as it came is whichever value happened
      to be recorded there. This happens if the values are not sorted, or if a sorted copy is made and the original
      is then used.
    section: sec-median-minimises
  gradient-sign:
    title: The slope has the wrong sign
    explanation: >-
      Raising a prediction lowers its residual, so the chain rule adds a minus sign to the slope with respect to the
      residual. When a prediction is too low, raising it makes the loss fall. The sign flips if that minus is
      missing, if the residual is taken as prediction minus truth, or if the values above and below the prediction
      change places.
    section: sec-subgradients
  slope-of-total:
    title: The slope of the total, not of the mean
    explanation: >-
      A score is a mean of n losses, so its slope is the mean of their slopes. Each observation
      contributes its own slope divided by n. Without that division the slope is n times too steep.
    section: sec-outlier-pull
  position-for-candidate:
    title: The result is the position of the best candidate, not its value
    explanation: >-
      A position says where in the list the best score stands. It is what `np.argmin`, `np.argmax`, `list.index` or
      a loop's counter gives. The answer is the candidate at that position.
    section: sec-grid-scan
  score-for-candidate:
    title: The result is the best score, not the candidate that earns it
    explanation: >-
      The best score says how well the winner does, but not which candidate won. The answer is the value that
      reaches this score. In a scan, that is the candidate at the same position as the best score.
    section: sec-grid-scan
  scored-on-training:
    title: The result matches a fit to all the data, with nothing held out
    explanation: >-
      A score on training data rewards a fit for following the noise in those data. To learn how well a model
      predicts, use it on points that played no part in the fit. This result comes if one fit serves for every
      point, or if the rows to be held out still reach each fit.
    section: sec-r2-adjusted
  no-intercept:
    title: The result matches a fit with no intercept
    explanation: >-
      Such a fit is forced through the origin, so its residuals need not average zero, and it can do worse than the
      mean even on its training data. This happens if `np.linalg.lstsq`, the normal equations or statsmodels' `OLS`
      get no column of ones, or if scikit-learn is given `fit_intercept=False`.
    section: sec-r2-variance
  repeats-dropped:
    title: The result counts a repeated value only once
    explanation: >-
      Every observation adds its own loss, so a value that occurs three times counts three times. Repeats are lost
      if, for example, the values pass through `set` or `np.unique`, or become the keys of a dict.
    section: sec-pinball-minimiser
  repeated-draws-dropped:
    title: The result counts a repeated draw only once
    explanation: >-
      The bootstrap draws with replacement, and whatever is drawn twice counts twice. Without the repeats a resample
      is too short, and the replicates no longer vary as new samples would. Repeats are lost if, for example, the
      draws pass through a mask, `np.isin`, a set or the keys of a dict.
    section: sec-score-bootstrap
  cost-ratio-inverted:
    title: The result matches a level of 1 minus the right one
    explanation: >-
      The level τ is the cost of predicting one unit too low, divided by the sum of both costs. When a shortage is
      the more costly error, τ must be above one half. You get 1 − τ if the cost of too high is on top of that
      fraction, or if the share is counted from the largest outcome down.
    section: sec-stocking
  odds-for-level:
    title: The level matches a division by one cost, not by the sum of both
    explanation: >-
      The level τ divides the cost of one unit too low by the sum of both costs. That keeps it between 0 and 1, and
      makes it one half when the costs are equal. One cost over the other would then be 1, and 1 minus that ratio
      would be 0.
    section: sec-stocking
  percentile-given-fraction:
    title: The result comes from the very bottom of the sorted values
    explanation: >-
      The 0.9 quantile has nine tenths of the values at or below it, but this result matches a probability 100 times
      too small. That happens if a fraction is given to `np.percentile`, which counts from 0 to 100 where
      `np.quantile` counts from 0 to 1, or if a fraction is divided by 100. A position that always comes out as 0
      gives the smallest value too.
    section: sec-sample-quantiles
  tails-not-halved:
    title: Each tail is twice as large as it should be
    explanation: >-
      An outcome can fall outside on two sides, so each tail gets half of what the interval leaves out. The 0.05 and
      0.95 quantiles enclose 90%, not 95%. The tails double if the share left out is not halved, or if the coverage
      itself is used as the upper probability.
    section: sec-quantile-intervals
  share-above:
    title: The result is the share above the forecast, not below it
    explanation: >-
      A τ-quantile has a share τ of the outcomes at or below it, and the other side has 1 − τ. You get the other
      side if the comparison points the other way, if truth and forecast change places, or if the share is
      subtracted from 1.
    section: sec-quantile-intervals
  column-broadcast:
    title: Given a column, the result sets every truth against every prediction
    explanation: >-
      Arithmetic on shapes (n, 1) and (n,) gives an n × n table, and numpy raises no error. This happens if an input
      is not flattened, or if the arithmetic uses the original and not its flattened copy. Both inputs must be flat
      before they meet.
    section: sec-metric-code
  length-one-stretched:
    title: A single value is scored against a longer sequence
    explanation: >-
      numpy refuses most unequal lengths, but it repeats a sequence of length one to match the other. So compare the
      lengths of the two inputs before any arithmetic, and raise `ValueError` whichever is the longer.
    section: sec-metric-code
  integer-overflow:
    title: Integer arithmetic wrapped around
    explanation: >-
      numpy keeps the integer type that it is given, and a difference or a square that does not fit
      wraps around with no error: in `uint8`, 3 − 5 is 254. Convert the inputs to floats before any
      arithmetic.
    section: sec-metric-code
  integer-buffer:
    title: Decimals are lost when the inputs are integers
    explanation: >-
      Whole inputs can have a result that is not whole, and an integer array stores 0.5 as 0. This happens if the
      results go into an array of the inputs' type, as `np.zeros_like` and `np.piecewise` make, or if `int` or `//`
      cuts them. Work in floats from the first step to the last.
    section: sec-metric-code
  nan-let-through:
    title: A NaN was let through
    explanation: >-
      A NaN is a missing value. Skipping it hides the gap, and a score of NaN makes every later
      comparison false. Raise an error if either input holds one. `np.isnan` finds it, and `==` never does.
    section: sec-metric-code
