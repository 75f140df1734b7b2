# Code that several masters use. In a solution or a test cell, the line `### INCLUDE name` stands
# for the code of that name. Students never see it.

checked-inputs: |
  truth = np.asarray(y_true, dtype=float).ravel()
  prediction = np.asarray(y_pred, dtype=float).ravel()
  if truth.size != prediction.size or truth.size == 0:
      raise ValueError("need two sequences of one length, with at least one value")
  if np.isnan(truth).any() or np.isnan(prediction).any():
      raise ValueError("a value is NaN")

refusal-tests: |
  import pytest

  def unequal_or_empty_pairs():
      return [([1, 2, 3], [1, 2]), ([1, 2, 3], [2]), ([2], [1, 2, 3]), ([], [])]

  def pairs_with_nan():
      return [([1, np.nan], [1, 2]), (np.array([1.0, 2]), np.array([np.nan, 2]))]

  def assert_refuses(function, cases):
      for arguments in cases:
          with pytest.raises(ValueError):
              function(*arguments)

# Valid, awkward and invalid inputs for any function of (y_true, y_pred).
pairs: |
  def pairs(draw):
      form = draw.each(lambda values: values, lambda values: values, tuple)
      return form(draw.numbers()), form(draw.numbers())

  def awkward_pairs(draw):
      y, p = (np.array([draw.randint(0, 120) for _ in range(draw.size(2))]) for _ in "yp")
      return draw.each(
          (y.astype(np.uint8), p.astype(np.uint8)),
          (y.astype(np.int8), -p.astype(np.int8)),
          (1000 * y.astype(np.int32), -1000 * p.astype(np.int32)),
          (y / 2, p[:, None] / 2),
          (y[:, None] / 2, p.tolist()),
          (y[:, None] / 2, p[:, None] / 2),
      )

  def unscorable_pairs(draw):
      y, p = ([*draw.numbers(n=draw.size(3))] for _ in "yp")
      return draw.each(
          (y, p[1:]), (y, p[:1]), (y[:1], p), ([], []), (y, [*p[1:], np.nan]), ([np.nan, *y[1:]], p)
      )

# Steps of a working, each with the ways in which it is often done wrongly.
worked-steps: |
  def worked_sizes(w, r):
      return w.step(np.abs(r), {"the errors keep their signs": r}, {"the errors are squared": r**2})

  def worked_squares(w, r):
      slips = {"the squares of negative numbers come out negative": r * np.abs(r)}
      return w.step(r**2, slips, {"sizes are used in place of squares": np.abs(r), "nothing is squared": r})

  def worked_mean(w, terms):
      total, n = np.sum(terms), len(terms)
      slips = {f"the total is divided by {k}, not {n}": total / k for k in (n - 1, n + 1)}
      slips[f"the total is not divided by {n}"] = total
      is_median = w.slip("a median is taken in place of the mean", keeps=0)
      return np.median(terms) if is_median else w.step(total / n, slips)

  def worked_median(w, values):
      ordered = values if w.slip("the middle is taken without sorting") else np.sort(values)
      low, high = ordered[(len(values) - 1) // 2], ordered[len(values) // 2]
      slips = {"only the lower of the two middle values is taken": low, "only the upper of the two middle values is taken": high}
      return w.step((low + high) / 2, slips, {"a mean is taken in place of the median": np.mean(values)})

  def worked_rmse(w, squares):
      mean = worked_mean(w, squares)
      slips = {
          "the mean square is given, not its root": mean,
          "the division comes after the root, or is done twice under it": np.sqrt(mean / len(squares)),
      }
      ideas = {"the sizes of the errors are averaged, which gives the MAE": np.sqrt(np.abs(squares)).mean()}
      return w.step(np.sqrt(mean), slips, ideas)

  def worked_scores(w, r):
      w.show("The number of days scored", len(r))
      w.show("Their first three residuals", r[:3])
      w.show("The last residual", r[-1])
      return worked_mean(w, worked_sizes(w, r)), worked_rmse(w, r**2)

  def worked_skill(w, model, baseline):
      slips = {
          "the ratio is upside down": baseline / model,
          "a root is taken of the ratio, or of both its parts": np.sqrt(model / baseline),
      }
      ratio = w.step(model / baseline, slips)
      return w.step(1 - ratio, {"the ratio is not subtracted from 1": ratio})

  def worked_level(w, too_low, too_high):
      w.show("What one unit too low costs, and one too high", [too_low, too_high])
      slips = {"the two costs change places": too_high / (too_low + too_high)}
      ideas = {
          "the cost of too low is divided by the other cost, not by their sum": too_low / too_high,
          "the cost of too high is divided by the other cost, not by their sum": too_high / too_low,
          "the ratio of the two costs is subtracted from 1": 1 - min(too_low, too_high) / max(too_low, too_high),
          "the two costs are treated as equal": 0.5,
      }
      return w.step(too_low / (too_low + too_high), slips, ideas)

  def worked_best(w, candidates, scores):
      at = np.argmax(scores) if w.slip("the candidate with the highest score is given") else np.argmin(scores)
      return w.step(candidates[at], {"the best candidate's position is given": at, "the lowest score is given, not the value that earns it": scores[at]})

# What to say of a number that should be one of some candidates, if it is none of them.
off-grid: |
  def off_grid(number, grid, name):
      is_off = np.abs(grid - number).min() > 0.0006
      return f"{number:.7g} is not one of the candidates {name}, and the answer must be one of them." * bool(is_off)
