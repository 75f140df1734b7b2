mistakes:
  tail-not-lowered:
    title: The straight part starts too high
    explanation: >-
      The result is what you get when an error beyond the threshold costs δ|r|. That line has the right slope, but
      the loss jumps where it begins. This happens if nothing is subtracted from the line, or if the parabola's
      height is added to a line that already includes it. Put a residual of exactly δ into both branches: they must
      agree.
    section: sec-huber-definition
  tail-starts-at-zero:
    title: The straight part starts from zero
    explanation: >-
      The result is what you get when an error beyond the threshold costs δ(|r| − δ), so the loss drops to zero at
      the threshold. The line has to start at the height that the parabola has reached. This happens if only the
      distance past the threshold is counted, or if a half is missing from what is subtracted.
    section: sec-huber-definition
  gap-at-threshold:
    title: An error of exactly δ costs nothing
    explanation: >-
      The two formulas agree at the threshold, so either one can take such an error, but one of them must. It is
      missed if, for example, both branches have a strict inequality.
    section: sec-huber-definition
  averaged-first:
    title: The result is the Huber loss of the MAE
    explanation: >-
      The Huber loss treats small and large errors differently, so each error needs a loss of its own, and the mean
      comes last. One average error no longer shows which errors were large. This happens if the sizes of the errors
      are averaged before the loss is applied, or if an MAE stands where the single errors belong.
    section: sec-huber-definition
  threshold-ignored:
    title: The result is always that for a threshold of 1
    explanation: >-
      The result is the one for δ = 1, whatever δ is passed in. Look for a 1 where δ belongs, or a call that
      does not hand δ on.
    section: sec-huber-definition
  tail-lacks-delta:
    title: The straight part has slope 1, not δ
    explanation: >-
      The parabola reaches the threshold with slope δ, and the line must carry on at that slope. A slope of 1 is
      right only when the threshold is 1, so test with another value. This happens if the factor δ is missing beyond
      the threshold, or if it is divided out again.
    section: sec-huber-definition
  core-lacks-half:
    title: An error within the threshold costs r², not r²/2
    explanation: >-
      Inside the threshold the Huber loss is half the square. Without the half, the parabola reaches the
      threshold twice as high and twice as steep as the line that should continue it.
    section: sec-huber-definition
  branch-by-signed-residual:
    title: An error beyond the threshold costs half its square
    explanation: >-
      Beyond the threshold, on either side, the loss is a straight line, which lies below the parabola. A large
      error can end up on the parabola if a signed difference is compared with δ, since every negative number is
      less than δ, or if only one side is tested. It is the size of the residual that decides the branch.
    section: sec-huber-definition
  loss-capped:
    title: The loss stops rising at the threshold
    explanation: >-
      Here an error beyond the threshold costs δ²/2, however large it is. The Huber loss keeps rising past the
      threshold; it is the slope that stops growing. This happens if the residual is clipped before its loss is
      worked out, if the loss itself is capped, or if δ stands for the size of the error in the straight part.
    section: sec-huber-gradient
  divided-by-delta:
    title: The result is the Huber loss divided by δ
    explanation: >-
      Some libraries divide the Huber loss by its threshold, so that the tails have slope 1. That has the
      same minimiser but a different value, unless δ is 1.
    section: sec-huber-limits
  sum-for-mean: {section: sec-huber-definition}
  delta-unchecked:
    title: A threshold of zero or less was accepted
    explanation: >-
      With δ = 0 the formula gives every model a perfect score, and with a negative δ it rewards large
      errors. Neither is a Huber loss.
    section: sec-huber-limits
  gradient-sign: {section: sec-huber-gradient}
  gradient-unclipped:
    title: The result follows the gradient of half the squared error
    explanation: >-
      That gradient grows in proportion to the residual. The gradient of the Huber loss is never larger in size than
      the threshold. This happens if the residuals are not clipped, if the clipped values are not the ones used, or
      if the limits of the clipping never take effect.
    section: sec-huber-gradient
  slope-of-total: {section: sec-huber-descent}
  sides-swapped:
    title: The two thresholds changed sides
    explanation: >-
      A residual is truth minus prediction, so a positive one belongs to a prediction that was too low. Check which
      way you subtract, and which threshold goes with each sign.
    section: sec-huber-gradient
  weight-inverted:
    title: The weight is upside down
    explanation: >-
      This gives the largest errors the most weight. A weight shrinks a large residual to the size of the
      threshold, so it is never above 1.
    section: sec-huber-fitting
  weight-squared:
    title: The result is the fit with the squares of the Huber weights
    explanation: >-
      Large errors then count for less than the Huber loss gives them, and the fit solves another problem. This
      happens if both x and y are multiplied by the weights before a least-squares fit, if the weights are squared
      along with x or the residuals, or if they go to a routine that applies them before squaring.
    section: sec-huber-fitting
  weight-not-capped:
    title: Small residuals got weights above 1
    explanation: >-
      Dividing by the size of every residual gives the weights of absolute loss, which grow without limit
      near zero. Within the threshold, the Huber loss treats all points alike.
    section: sec-huber-fitting
  reweighted-once:
    title: The result is the fit after just one reweighting
    explanation: >-
      The first weights come from a fit that the outliers have already dragged towards them. Each new fit gives new
      residuals and new weights, and this must go on until the fit stops changing. It ends after one round if there
      is no loop, if the loop returns or meets its stopping test at once, or if every round uses the first
      residuals.
    section: sec-huber-fitting
  mad-not-rescaled:
    title: The threshold is 1.345 times the raw MAD
    explanation: >-
      Half of a Gaussian sample lies within 0.6745 standard deviations of its centre, so the raw MAD is about a
      third smaller than σ. The 1.345 counts standard deviations, so it belongs with MAD / 0.6745, which estimates
      σ.
    section: sec-huber-scale
  mad-rescaled-backwards:
    title: The threshold uses a scale of 0.6745 times the MAD
    explanation: >-
      The raw MAD of Gaussian data is smaller than σ, so the correction has to make it larger. Divide by 0.6745,
      which is the same as multiplying by 1.4826. The scale shrinks instead if the MAD is multiplied by 0.6745, or
      divided by 1.4826.
    section: sec-huber-scale
  mad-wrong-centre:
    title: The threshold matches a MAD from the wrong centre
    explanation: >-
      Distances from the median measure spread alone, and distances from zero count any bias too. Both are in use,
      so check which one is asked for. With only a few residuals, another slip can give the same number, such as
      taking the size of the median residual as the MAD.
    section: sec-huber-scale
  sd-for-mad:
    title: The scale is a standard deviation
    explanation: >-
      Outliers inflate a standard deviation, and so widen the very threshold that should restrain them. The
      scale has to be as robust as the fit.
    section: sec-huber-scale
  delta-in-raw-units:
    title: The threshold is 1.345 itself
    explanation: >-
      The threshold has the units of the target, and 1.345 has none. It counts standard deviations of the
      noise, so it must be multiplied by an estimate of their size.
    section: sec-huber-scale
  position-for-candidate: {section: sec-huber-constant}
  squared-loss-minimised:
    title: The result is the one that squared loss would give
    explanation: >-
      Under the Huber loss, distant values have less influence than they do here: a residual beyond the threshold
      counts for less than half its square. In code, that is lost if every residual is treated as within the
      threshold, if the residuals are averaged before the loss is applied, or if the weights of a fit are all equal
      or never used.
    section: sec-huber-constant
  absolute-loss-minimised:
    title: The result is the one that absolute loss would give
    explanation: >-
      Absolute loss, which leads to a median, counts only which side each value is on. Under the Huber
      loss, the gradient from a value within the threshold is proportional to its distance.
    section: sec-huber-constant
  clipped-once:
    title: The result is the mean of the values clipped around the median
    explanation: >-
      The window of clipping belongs around the answer itself. When the centre moves, the window moves with it and the
      clipped values change.
    section: sec-huber-constant
  cosh-overflows:
    title: The loss of a huge residual comes out infinite
    explanation: >-
      The logarithm of a large cosh is a modest number, but `np.cosh` and `np.exp` overflow once their argument
      passes about 710. This happens if the cosh or its exponentials are computed as they stand, or if a rearranged
      formula is safe for one sign only. No exponent may be large and positive, whichever sign the residual has.
    section: sec-huber-relatives
  scale-not-restored:
    title: The result is the loss divided by the square of the scale
    explanation: >-
      Dividing the residual by a scale moves the bend, but also shrinks the loss. Multiplying by the square
      of the scale brings it back to half the squared residual near zero.
    section: sec-huber-relatives
  moving-yardstick:
    title: The score is a Huber loss that changes with δ
    explanation: >-
      The Huber loss of the very same residuals falls as δ falls, so the smallest δ wins whatever it
      predicts. Vary δ in the fit, and score every fit with one fixed metric.
    section: sec-huber-cross-validation
  scored-on-training: {section: sec-huber-cross-validation}
  mean-of-fold-scores:
    title: Each fold counted equally
    explanation: >-
      When folds differ in size, a mean of their scores gives more weight to each observation in a small fold.
      Pool the held-out errors, and average once.
    section: sec-huber-cross-validation
  median-inefficient:
    title: Absolute loss wastes clean data
    explanation: >-
      It resists wild readings, but uses only the sign of the ordinary ones too. On Gaussian noise that
      makes it about 64% as efficient as least squares.
    section: sec-huber-efficiency
  huber-under-skew:
    title: Huber loss aims at neither the mean nor the median
    explanation: >-
      For symmetric noise the three agree. Under skew, clipping takes more from the long tail than from the
      short one, and the Huber constant is a third quantity that depends on δ.
    section: sec-huber-skew

answers:
  by-hand:
    tolerance: 0.001
    wrong:
      - mistake: tail-not-lowered
        edit: {"(parcel_sizes - parcel_delta / 2)": parcel_sizes}
        examples: [hand_huber]
        illustration: {setting: "the loss of a residual of 5 when δ is 1.5", wrong: 1.5 * 5, right: 6.375}
      - mistake: tail-lacks-delta
        edit: {"parcel_delta * (": "("}
        examples: [hand_huber]
        illustration: {setting: "the loss of a residual of 5 when δ is 1.5", wrong: 5 - 0.75, right: 6.375}
      - mistake: tail-starts-at-zero
        edit: {"parcel_delta / 2": parcel_delta}
        examples: [hand_huber]
        illustration: {setting: "the loss of a residual of 5 when δ is 1.5", wrong: 1.5 * 3.5, right: 6.375}
      - mistake: core-lacks-half
        edit: {"**2 / 2": "**2"}
        examples: [hand_huber]
        illustration: {setting: "the loss of a residual of 0.5 when δ is 1.5", wrong: 0.25, right: 0.125}
      - mistake: sum-for-mean
        then: hand_huber *= 5
        examples: [hand_huber]
        illustration: {setting: "the score of residuals 0.5 and 5 when δ is 1.5", wrong: 6.5, right: 3.25}
      - mistake: gradient-sign
        then: hand_slope = -hand_slope
        examples: [hand_slope]
        illustration: {setting: "the slope for a truth of 5 and a prediction of 0 when δ is 1.5", wrong: 1.5, right: -1.5}
      - mistake: gradient-unclipped
        then: hand_slope = -np.mean(parcel_residuals)
        examples: [hand_slope]
        illustration: {setting: "the slope for a truth of 5 and a prediction of 0 when δ is 1.5", wrong: -5, right: -1.5}
      - mistake: slope-of-total
        then: hand_slope *= 5
        examples: [hand_slope]
        illustration: {setting: "the slope for residuals 0.5 and 5 when δ is 1.5", wrong: -2, right: -1}
      - mistake: mad-wrong-centre
        edit: {" - np.median(parcel_residuals)": ""}
        examples: [hand_delta]
        illustration: {setting: "the raw MAD of 9, 10 and 12, from zero and from their median", wrong: 10, right: 1}
      - mistake: weight-inverted
        then: hand_weight = 1 / hand_weight
        examples: [hand_weight]
        illustration: {setting: "the weight of a residual of 12 when δ is 1.5", wrong: 8, right: 0.125}
      - mistake: mad-not-rescaled
        edit: {" / 0.6745": ""}
        examples: [hand_delta]
        illustration: {setting: "the threshold when the raw MAD is 100", wrong: 134.5, right: 134.5 / 0.6745}
      - mistake: mad-rescaled-backwards
        edit: {"/ 0.6745": "* 0.6745"}
        examples: [hand_delta]
        illustration: {setting: "the threshold when the raw MAD is 100", wrong: 134.5 * 0.6745, right: 134.5 / 0.6745}
    right:
      - then: hand_weight = round(hand_weight, 3); hand_delta = round(1.345 * 1.4826 * parcel_mad, 3)
    unnamed:
      - then: hand_huber += 1
      - then: hand_weight = 1
    slips:
      - then: hand_delta = round(hand_delta, 1) + 0.003

  huber:
    examples: ["huber([5, 1, 2], [0, 0.5, 9], 1.5)", "huber([-4, 8, 3, 0.5], [6, 6, -4, 1], 3)"]
    wrong:
      - {mistake: tail-not-lowered, edit: {"(size - delta / 2)": size}}
      - {mistake: tail-lacks-delta, edit: {"delta * (": "("}}
      - {mistake: core-lacks-half, edit: {"size**2 / 2": "size**2"}}
      - {mistake: branch-by-signed-residual, edit: {"size <= delta": "truth - prediction <= delta"}}
      - {mistake: branch-by-signed-residual, edit: {"size <= delta": "prediction - truth <= delta"}}
      - {mistake: loss-capped, edit: {"delta * (size - delta / 2)": "delta**2 / 2"}}
      - {mistake: divided-by-delta, edit: {"np.mean(losses)": "np.mean(losses) / delta"}}
      - {mistake: sum-for-mean, edit: {np.mean: np.sum}}
      - {mistake: tail-starts-at-zero, edit: {"delta / 2": delta}}
      - {mistake: averaged-first, edit: {"np.abs(truth - prediction)": "np.abs(truth - prediction).mean()"}}
      - {mistake: threshold-ignored, edit: {"    losses = ": "    delta = 1\n    losses = "}}
      - mistake: gap-at-threshold
        edit: {"np.mean(losses)": "np.mean(losses * (size != delta))"}
        examples: ["huber([4, 1], [0, 0], 4)", "huber([9, 1], [0, 0], 4)"]
      - mistake: integer-buffer
        edit: {"np.mean(losses)": "np.mean(losses.astype(np.subtract(y_true, y_pred).dtype))"}
        examples: ["huber([1], [0], 1.5)"]
      - mistake: integer-overflow
        edit: {", dtype=float": ""}
        examples: ["huber(np.uint8([3]), np.uint8([5]), 1.5)"]
      - mistake: column-broadcast
        edit: {".ravel()": ""}
        examples: ["huber([1, 2, 4], np.array([[1], [2], [4]]), 1.5)"]
      - mistake: length-one-stretched
        edit: {"truth.size != prediction.size or ": ""}
        examples: ["huber([1, 2, 100], [4], 1.5)"]
      - mistake: nan-let-through
        edit: {"np.isnan(truth).any() or np.isnan(prediction).any()": "False"}
        examples: ["huber([1, 2], [1, np.nan], 1.5)"]
      - mistake: delta-unchecked
        edit: {"not delta > 0": "False"}
        examples: ["huber([1, 9], [2, 3], 0)"]
    right:
      - |
        def huber(y_true, y_pred, delta):
            y, p = np.ravel(y_true).tolist(), np.ravel(y_pred).tolist()
            if not y or delta <= 0 or any(value != value for value in y + p):
                raise ValueError("cannot score this")
            total = 0
            for a, b in zip(y, p, strict=True):
                inner = min(abs(a - b), delta)
                total += 0.5 * inner**2 + delta * (abs(a - b) - inner)
            return total / len(y)
      - edit: {"size <= delta": "size < delta"}
    unnamed:
      - edit: {"delta / 2": "0.5"}
      - edit: {"size <= delta": "size <= 1"}
      - edit: {"float(np.mean(losses))": losses}
    slips:
      - edit: {"float(np.mean(losses))": "round(np.mean(losses), 3)"}
      - edit: {"not delta > 0": "delta < 0"}

  scan-huber:
    examples: ["scan_huber([0, 1.6, 2, 9, 40], 3, np.arange(200) / 10)", "scan_huber(np.array([-30, 2, 9, 10, 11]), 4, [9, 0.4, 7.25, 8, 6.5])", "scan_huber([0, 2, 34], 3, [2.25, 2.5, 3.5])"]
    wrong:
      - {mistake: position-for-candidate, edit: {"candidates[np.argmin(losses.mean(axis=1))]": "np.argmin(losses.mean(axis=1))"}}
      - {mistake: squared-loss-minimised, edit: {"losses.mean": "(size**2).mean"}}
      - {mistake: absolute-loss-minimised, edit: {"losses.mean": "size.mean"}}
      - {mistake: threshold-ignored, edit: {"    losses = ": "    delta = 1\n    losses = "}}
    right:
      - |
        def scan_huber(y, delta, candidates):
            def total(c):
                return sum((v - c) ** 2 / 2 if abs(v - c) < delta else delta * abs(v - c) - delta**2 / 2 for v in y)
            return min(reversed(candidates), key=total)
    unnamed:
      - edit: {np.argmin: np.argmax}
      - edit: {"losses.mean(axis=1)": "np.minimum(losses.mean(axis=1), 1000)"}
      - edit: {"(size - delta / 2)": size}
      - edit: {"size**2 / 2": "size**2"}
      - edit: {"delta * (": "("}

  huber-constant:
    tolerance: 0.0001
    wrong:
      - mistake: squared-loss-minimised
        code: "def huber_constant(y, delta): return np.mean(y)"
        examples: &constants ["huber_constant([0, 1.6, 2, 9, 40], 3)", "huber_constant([-30, 2, 9, 10, 11.5], 4)"]
      - {mistake: absolute-loss-minimised, code: "def huber_constant(y, delta): return np.median(y)", examples: *constants}
      - {mistake: threshold-ignored, edit: {"-delta, delta": "-1, 1"}, examples: *constants}
      - mistake: clipped-once
        examples: *constants
        code: "def huber_constant(y, delta): return np.mean(np.clip(y, np.median(y) - delta, np.median(y) + delta))"
    right:
      - |
        def huber_constant(y, delta):
            c = np.mean(y)
            for _ in range(50):
                c = np.average(y, weights=[1 if abs(v - c) <= delta else delta / abs(v - c) for v in y])
            return c
      - |
        def huber_constant(y, delta):
            knots = np.sort(np.concatenate([np.subtract(y, delta), np.add(y, delta)]))
            slopes = [np.clip(knot - np.array(y), -delta, delta).sum() for knot in knots]
            return np.interp(0, slopes, knots)
      - |
        from scipy.optimize import brentq
        def huber_constant(y, delta):
            return round(brentq(lambda c: np.clip(np.subtract(y, c), -delta, delta).sum(), min(y), max(y)), 4)
    slips:
      - edit: {"range(50)": "range(22)"}
    unnamed:
      - edit: {"total > 0": "total < 0"}

  lopsided-loss:
    examples: ["lopsided_loss([7, 0.5, -6, -2.5], [0, 0, 0, 0], 1.5, 3)", "lopsided_loss([1, 9.5, 4], [8, 2, 5], 4, 2)"]
    wrong:
      - {mistake: sides-swapped, edit: {"r > 0": "r < 0"}}
      - {mistake: tail-not-lowered, edit: {"(size - delta / 2)": size}}
      - {mistake: tail-lacks-delta, edit: {"delta * (": "("}}
      - {mistake: loss-capped, edit: {"delta * (size - delta / 2)": "delta**2 / 2"}}
      - mistake: integer-buffer
        edit: {", dtype=float": "", "delta / 2))": "delta / 2)).astype(r.dtype)"}
        examples: ["lopsided_loss([1, 6], [0, 0], 2, 3)"]
    right:
      - |
        def lopsided_loss(y_true, y_pred, below, above):
            residuals = [y - p for y, p in zip(y_true, y_pred)]
            return tuple(r * c - c * c / 2 for r in residuals for c in [max(-below, min(r, above))])
    slips:
      - edit: {"r > 0": "r < 0"}
      - edit: {"return np.where": "return np.mean(np.where", "delta / 2))": "delta / 2)))"}

  lopsided-gradient:
    examples: ["lopsided_gradient([7, 0.5, -6], [0, 0, 0], 1.5, 3)", "lopsided_gradient([1, 9.5, 4], [8, 2, 5], 4, 2)"]
    wrong:
      - {mistake: gradient-sign, edit: {"-np.clip": np.clip}}
      - {mistake: sides-swapped, edit: {"-np.clip(r": "np.clip(-r"}}
      - {mistake: gradient-unclipped, edit: {"np.clip(r, -below, above)": r}}
      - {mistake: tail-lacks-delta, edit: {"np.clip(r, -below, above)": "np.where((-below <= r) & (r <= above), r, np.sign(r))"}}
    right:
      - |
        def lopsided_gradient(y_true, y_pred, below, above):
            return [-above if y - p > above else below if p - y > below else p - y for y, p in zip(y_true, y_pred)]
    unnamed:
      - edit: {"-below, above)": "-below, above) / len(r)"}
      - |
        def lopsided_gradient(y_true, y_pred, below, above):
            higher, lower = (lopsided_loss(y_true, np.add(y_pred, step), below, above) for step in (1e-7, -1e-7))
            return (higher - lower) / 2e-7

  log-cosh:
    examples: ["scaled_log_cosh([1, -6], 2)", "scaled_log_cosh([0.3, 4], 0.5)"]
    wrong:
      - mistake: cosh-overflows
        edit: {"z + np.log1p(np.exp(-2 * z)) - np.log(2)": "np.log(np.cosh(z))"}
        examples: ["scaled_log_cosh([1000, -1000], 1)"]
      - mistake: cosh-overflows
        edit: {np.abs: ""}
        examples: ["scaled_log_cosh([1000, -1000], 1)"]
      - {mistake: scale-not-restored, edit: {"scale**2 * ": ""}}
    right:
      - |
        import math
        def scaled_log_cosh(residuals, scale):
            sizes = [abs(r) / scale for r in residuals]
            return [scale**2 * (math.log(math.cosh(z)) if z < 20 else z - math.log(2)) for z in sizes]
    unnamed:
      - edit: {" - np.log(2)": ""}
      - edit: {"z + np.log1p(np.exp(-2 * z)) - np.log(2)": "np.log(np.cosh(np.minimum(z, 700)))"}

  fit-rate:
    tolerance: 0.0001
    wrong:
      - mistake: squared-loss-minimised
        edit: {"range(999)": "range(0)"}
        examples: &rates ["fit_rate([1, 2, 3, 4], [2, 30, 5, 9], 2)", "fit_rate([5, 1, 4, 2, 3], [6, -20, 3, 2.5, 14], 1.5)"]
      - {mistake: reweighted-once, edit: {"range(999)": "range(1)"}, examples: *rates}
      - {mistake: weight-squared, edit: {"weights * x": "weights**2 * x"}, examples: *rates}
      - {mistake: absolute-loss-minimised, edit: {"rate * x), delta)": "rate * x), 1e-12)"}, examples: *rates}
    right:
      - |
        def fit_rate(x, y, delta):
            low, high = -1e4, 1e4
            for _ in range(50):
                b = (low + high) / 2
                if sum(u * max(-delta, min(delta, v - b * u)) for u, v in zip(x, y)) > 0:
                    low = b
                else:
                    high = b
            return b
      - edit: {"range(999)": "range(30)"}
    unnamed:
      - "def fit_rate(x, y, delta): return np.mean(y) / np.mean(x)"
    slips:
      - edit: {"delta / np.maximum(np.abs(y - rate * x), delta)": "np.clip(y - rate * x, -delta, delta) / (y - rate * x)"}
      - edit: {"range(999)": "range(20)"}
      - edit: {"abs(rate - previous)": "previous - rate"}

  engel-rate:
    tolerance: 0.001
    wrong:
      - mistake: mad-not-rescaled
        edit: {" / 0.6745": ""}
        examples: [engel_delta]
        illustration: {setting: "the threshold when the raw MAD is 10", wrong: 13.45, right: 13.45 / 0.6745}
      - mistake: mad-wrong-centre
        edit: {"np.abs(first_residuals)": "np.abs(first_residuals - np.median(first_residuals))"}
        examples: [engel_delta]
        illustration: {setting: "the raw MAD of 9, 10 and 12, from their median and from zero", wrong: 1, right: 10}
      - mistake: sd-for-mad
        edit: {"np.median(np.abs(first_residuals)) / 0.6745": "np.std(first_residuals)"}
        examples: [engel_delta]
        illustration: {setting: "the scale of residuals −2, −1, 0, 1 and 50", wrong: "np.std([-2, -1, 0, 1, 50])", right: 1 / 0.6745}
      - mistake: delta-in-raw-units
        edit: {" * np.median(np.abs(first_residuals)) / 0.6745": ""}
        examples: [engel_delta]
        illustration: {setting: "the threshold when the MAD scale is 20", wrong: 1.345, right: 26.9}
    right:
      - then: engel_rate, engel_delta = round(float(engel_rate), 3), round(engel_delta, 3)
    unnamed:
      - edit: {"range(20)": "range(0)"}

  delta-scores:
    examples:
      - "delta_scores(rough_fit, np.ones(4), np.array([1, 2, 9, 5]), np.array([0, 0, 0, 1]), [3, 8])"
      - "delta_scores(rough_fit, np.array([1, 2, 4, 5]), np.array([7, 3, 10, 30]), np.array([0, 1, 1, 2]), [2, 6.5])"
    wrong:
      - mistake: moving-yardstick
        edit: {"np.mean(np.concatenate(errors))": "np.mean([m * m / 2 if m <= delta else delta * (m - delta / 2) for m in np.concatenate(errors)])"}
      - {mistake: scored-on-training, edit: {"x[~held], y[~held]": "x, y"}}
      - {mistake: integer-buffer, edit: {"rate * x[held]": "(rate * x[held]).astype(y.dtype)"}}
      - {mistake: mean-of-fold-scores, edit: {"np.concatenate(errors)": "[m.mean() for m in errors]"}}
    right:
      - |
        def delta_scores(fit, x, y, groups, deltas):
            return np.array([
                np.mean([abs(v - u * fit(x[groups != g], y[groups != g], delta)) for u, v, g in zip(x, y, groups)])
                for delta in deltas
            ])
    unnamed:
      - edit: {"np.unique(groups)": "range(len(set(groups)))"}
      - edit: {"rate = fit(": "rate = rough_fit("}

  units:
    right:
      - then: metres_a, metres_b = np.full(4, -size), (3 * size, 0.01, 0, -0.001)
    slips:
      - then: metres_b = [0, 0, 0, 3.6 * size]
    unnamed:
      - metres_a = metres_b = [0, 0, 0, 0]
      - metres_a = [0, 0, 0, 0.8]; metres_b = [0.3] * 4
      - metres_a = [30] * 4; metres_b = [0, 0, 0, 80]

  plot-weights:
    wrong:
      - mistake: weight-not-capped
        edit: {"np.maximum(np.abs(residuals), delta)": "np.abs(residuals)"}
        examples: ["sorted(curve[:, 1].tolist() for curve in drawn(plot_weights, np.array([-8, 1.5]), 2).curves[:2])"]
    right:
      - |
        def plot_weights(residuals, delta):
            plt.scatter(residuals, delta / np.hypot(delta, residuals), label="smooth")
            plt.plot(residuals, [1 if abs(r) <= delta else delta / abs(r) for r in residuals], label="Huber")
            plt.axvline(delta)
            plt.xlabel("r")
            plt.ylabel("w")
            plt.legend()
            return plt.gca()
    slips:
      - edit: {"delta / np.maximum(np.abs(residuals), delta)": "np.clip(residuals, -delta, delta) / residuals"}
      - edit: {"axes.legend()": "pass"}
      - edit: {'label="Huber"': 'label="Pseudo-Huber"', 'label="pseudo-Huber"': 'label="Huber loss"'}

  choose:
    wrong:
      - mistake: huber-under-skew
        edit: {'"squared"': '"huber"'}
        examples: &choices ["(loss_for_claims, loss_for_sensor, loss_for_lathe, loss_for_waits)"]
        illustration: {setting: "the total of 0, 1 and 20, if each is predicted by the Huber constant with δ = 3", wrong: 6, right: 21}
      - mistake: median-inefficient
        edit: {'"huber"': '"absolute"'}
        examples: *choices
        illustration: {setting: "the number of clean readings that are worth 100 under least squares, at 64% and at 90% efficiency", wrong: 157, right: 112}
      - mistake: huber-under-skew
        edit: {'"absolute"': '"huber"'}
        examples: *choices
        illustration: {setting: "the middle of 0, 1 and 20, if taken to be the Huber constant with δ = 3", wrong: 2, right: 1}
    right:
      - edit: {'"huber"': '" Huber"', '"epsilon"': '"Epsilon-insensitive"'}
    unnamed:
      - loss_for_claims = loss_for_sensor = loss_for_lathe = loss_for_waits = "squared"
