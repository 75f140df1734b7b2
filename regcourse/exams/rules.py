"""What students and markers are told. Each exam's record keeps a copy."""

INSTRUCTIONS = (
    "Answer every question. Show your working under it, since each step earns points, and write "
    "your answer in the box. Give a whole number in full. Give any other to three significant "
    "figures, or exactly: a fraction, a root or a logarithm may stay as it is."
)
NOTATION = (
    r"The true value is $y$, the prediction is $\hat y$, and the residual is $r = y - \hat y$. "
    r"Sums run over the $n$ points, a bar marks a mean, and $q_\tau$ is a $\tau$-quantile. The "
    r"score of a loss is its mean over the points. Logarithms are natural, and $0 \log 0 = 0$."
)
MARKING_RULES = (
    "Give the points beside each step that the working shows or clearly uses, by this method or "
    "any other that is right. A mistake loses the points of the step that it is made in, and "
    "later steps that follow rightly from it keep theirs. If a known mistake skips several steps, "
    "it loses them all. An answer is right if it is exact, or agrees to three significant figures. "
    "With no working, a right answer earns half of the points. ✗ marks a known mistake's value."
)


def step_points(points: int, steps: int) -> list[float]:
    """As even as whole points allow, or halves if they are too few. Later steps get any more."""
    unit = 1 if points >= steps else 0.5
    each, more = divmod(round(points / unit), steps)
    return [unit * (each + (at >= steps - more)) for at in range(steps)]
