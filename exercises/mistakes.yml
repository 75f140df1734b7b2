# Mistakes that occur in several homeworks. A homework's mistakes.yml uses them by id.
mistakes:
  residual-sign:
    title: The residual has the wrong sign
    explanation: >-
      A residual is truth minus prediction, so it is positive when the prediction was too low.
      Squared and absolute errors hide a flipped sign, but anything that uses the direction of the
      errors comes out backwards.
    section: sec-residuals
  sum-for-mean:
    title: The result is a sum, where a mean belongs
    explanation: >-
      A total grows with the amount of data, so the same predictions would look worse on a larger test set. The sum of
      the n terms has to be divided by n.
    section: sec-mae
  averaged-first:
    title: The result is the loss of the mean residual
    explanation: >-
      When residuals are averaged, positive and negative ones cancel, so large errors can give a
      loss of zero. Apply the loss to each residual first, and then take the mean.
    section: sec-mae
  mean-of-rmses:
    title: RMSEs were averaged
    explanation: >-
      RMSE is the root of a mean, and the mean of several roots is not the root of their mean. Even
      with the right weights, it misses whenever the RMSEs differ. Pool the squared errors,
      and take one root at the end.
    section: sec-pooling
  median-for-mean:
    title: The result is a median, where a mean belongs
    explanation: >-
      A median ignores how far from the middle the other values lie, while a mean counts each value
      by its size. MAE, MSE and bias are all means, and the mean is the constant with the least
      squared error.
    section: sec-mean-minimises
  mean-for-median:
    title: The result is a mean, where a median belongs
    explanation: >-
      A mean counts each value by its size, so one far-out value can move it anywhere. A median only
      needs to have at most half of the values on each side. That is why it resists outliers, and
      why it is the constant with the least absolute error.
    section: sec-median-minimises
  unsorted-median:
    title: The middle of an unsorted list
    explanation: >-
      A median is the middle value in order of size. The middle of the list as it came is whichever
      value happened to be recorded there. Sort the values first.
    section: sec-median-minimises
  gradient-sign:
    title: The slope has the wrong sign
    explanation: >-
      Raising a prediction lowers its residual, so the chain rule adds a minus sign to the slope with respect to the
      residual. When a prediction is too low, raising it makes the loss fall.
    section: sec-subgradients
  slope-of-total:
    title: The slope of the total, not of the mean
    explanation: >-
      A score is a mean of n losses, so its slope is the mean of their slopes. Each observation
      contributes its own slope divided by n. Without that division the slope is n times too steep.
    section: sec-outlier-pull
  position-for-candidate:
    title: A position in place of the best candidate
    explanation: >-
      `np.argmin` and `np.argmax` say where in the list the best score stands. You still have to
      look up the candidate at that position.
    section: sec-grid-scan
  score-for-candidate:
    title: The best score in place of the candidate that earns it
    explanation: >-
      The best score says how well the winner does, but not which candidate won. Find the position
      of that score, and look up the candidate at that position.
    section: sec-grid-scan
  scored-on-training:
    title: The fit had seen the data that it was scored on
    explanation: >-
      A score on training data rewards a fit for following the noise in those data. To learn how
      well a model predicts, score it on points that played no part in the fit.
    section: sec-r2-adjusted
  no-intercept:
    title: The fit has no intercept
    explanation: >-
      `np.linalg.lstsq` uses only the columns that it is given. Without a column of ones the fit is
      forced through the origin, so its residuals need not average zero, and it can do worse than
      the mean even on its training data.
    section: sec-r2-variance
  repeats-dropped:
    title: Repeated values were counted once
    explanation: >-
      Every observation adds its own loss, so a value that occurs three times counts three times.
      `set`, `np.unique` and the keys of a dict all throw the repeats away.
    section: sec-pinball-minimiser
  repeated-draws-dropped:
    title: Repeated draws were counted once
    explanation: >-
      The bootstrap draws with replacement, and whatever is drawn twice counts twice. A mask, a set
      or `np.isin` loses the repeats, so the resample is shorter than the data and the replicates
      vary too little.
    section: sec-score-bootstrap
  cost-ratio-inverted:
    title: The level is 1 minus the right one
    explanation: >-
      The level τ is the cost of predicting one unit too low, divided by the sum of both costs. When
      a shortage is the more costly error, τ must be above one half.
    section: sec-stocking
  odds-for-level:
    title: One cost was divided by the other
    explanation: >-
      The level τ divides the cost of a shortage by the sum of both costs, not by the other cost
      alone. That keeps it between 0 and 1, and makes it one half when the costs are equal.
    section: sec-stocking
  percentile-given-fraction:
    title: A quantile was taken at a probability 100 times too small
    explanation: >-
      `np.percentile` counts from 0 to 100, so 0.9 asks for a value next to the minimum.
      `np.quantile` is the one that counts from 0 to 1.
    section: sec-sample-quantiles
  tails-not-halved:
    title: Each tail got all that the interval leaves out
    explanation: >-
      An outcome can fall outside on two sides, so each tail gets half of what the interval leaves
      out. The 0.05 and 0.95 quantiles enclose 90%, not 95%.
    section: sec-quantile-intervals
  share-above:
    title: The truths above the forecast were counted
    explanation: >-
      A τ-quantile has a share τ of the outcomes at or below it. Counting the other side gives 1 −
      τ.
    section: sec-quantile-intervals
  column-broadcast:
    title: A column was broadcast against a flat array
    explanation: >-
      Arithmetic on shapes (n, 1) and (n,) gives an n × n table, which sets every truth against
      every prediction. numpy raises no error. Flatten both inputs first.
    section: sec-metric-code
  length-one-stretched:
    title: A single value was stretched to fit
    explanation: >-
      numpy refuses most unequal lengths, but it repeats a sequence of length one to match the
      other. Compare the two lengths yourself.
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
      An integer array stores 0.5 as 0. Many numpy functions, such as `np.zeros_like` and `np.piecewise`, give a
      result of the same type as their argument. Convert the inputs to floats first.
    section: sec-metric-code
  nan-let-through:
    title: A NaN was let through
    explanation: >-
      A NaN is a missing value. Skipping it hides the gap, and a score of NaN makes every later
      comparison false. Raise an error if either input holds one. `np.isnan` finds it, and `==` never does.
    section: sec-metric-code
